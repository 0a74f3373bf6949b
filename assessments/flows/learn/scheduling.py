"""Schedules a card's next review with FSRS, counting in calendar days."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo

from django.utils import timezone
from fsrs import Card, Rating, Scheduler, State

from assessments.models import Memory

# One short step, so that a new card that is known at once is not asked again the same day.
# No fuzz, so that the interval on a button is the one that pressing it gives.
SCHEDULER = Scheduler(learning_steps=[timedelta(minutes=1)], enable_fuzzing=False)


@dataclass(frozen=True)
class Clock:
    now: datetime
    zone: tzinfo

    @classmethod
    def in_zone(cls, zone: tzinfo) -> "Clock":
        return cls(timezone.now(), zone)

    def start_of_day(self, days_on: int = 0) -> datetime:
        day = self.now.astimezone(self.zone).date() + timedelta(days=days_on)
        return datetime.combine(day, time(), self.zone)

    def days_until(self, moment: datetime) -> int:
        """In calendar days: 0 for any time today, and negative for the past."""
        return (moment.astimezone(self.zone).date() - self.now.astimezone(self.zone).date()).days


def unseen(card_id: str, clock: Clock) -> Memory:
    now = clock.now
    return Memory(
        card=card_id, state=State.Learning, step=0, due_at=now, first_seen_at=now, reviewed_at=now
    )


def interval(memory: Memory, rating: Rating, clock: Clock) -> timedelta:
    return _reviewed(memory, rating, clock).due - clock.now


def reschedule(memory: Memory, rating: Rating, clock: Clock) -> None:
    card = _reviewed(memory, rating, clock)
    memory.state, memory.step = card.state, card.step
    memory.stability, memory.difficulty = card.stability, card.difficulty
    memory.due_at, memory.reviewed_at = card.due, clock.now


def _reviewed(memory: Memory, rating: Rating, clock: Clock) -> Card:
    now = clock.now.astimezone(UTC)
    card = Card(
        card_id=0,
        state=State(memory.state),
        step=memory.step,
        stability=memory.stability,
        difficulty=memory.difficulty,
        due=memory.due_at,
        # The library counts spans of 24 hours, and would take last night for today.
        last_review=now + timedelta(days=clock.days_until(memory.reviewed_at)),
    )
    return SCHEDULER.review_card(card, rating, now)[0]
