"""What one learner has to do today, and doing it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from fsrs import Rating

from assessments.attempt import Attempt
from assessments.document.document import Document
from assessments.flows.learn.scheduling import Clock, reschedule, unseen
from assessments.flows.learn.today import Today
from assessments.models import Memory, Response
from config.database.commits import committed

SCHEDULED = ("state", "step", "stability", "difficulty", "due_at", "reviewed_at")


@dataclass(frozen=True)
class Visit:
    days: int
    cards: int


@dataclass
class Agenda:
    deck: Document
    clock: Clock
    memories: Sequence[Memory]

    @classmethod
    def of(cls, attempt: Attempt) -> "Agenda":
        memories = [] if attempt.preview else list(attempt.response.memories.order_by("pk"))
        return cls(attempt.document, Clock.in_zone(attempt.assessment.owner.zone), memories)

    @cached_property
    def seen(self) -> list[Memory]:
        """Soonest due first. A card that has left the deck is kept, in case it returns."""
        in_deck = (memory for memory in self.memories if memory.card in self.deck.questions_by_id)
        return sorted(in_deck, key=lambda memory: memory.due_at)

    @cached_property
    def unseen_ids(self) -> list[str]:
        seen = {memory.card for memory in self.seen}
        return [card.id for card in self.deck.questions if card.id not in seen]

    @cached_property
    def ready(self) -> list[Memory]:
        """In the order to show them: forgotten cards whose minutes are up, reviews, new cards."""
        clock = self.clock
        again = [m for m in self.seen if not m.learned and m.due_at <= clock.now]
        reviews = [m for m in self.seen if m.learned and clock.days_until(m.due_at) <= 0]
        begun_today = sum(clock.days_until(m.first_seen_at) == 0 for m in self.seen)
        room = max(self.deck.settings.deck.new_per_day - begun_today, 0)
        return [*again, *reviews, *(unseen(card, clock) for card in self.unseen_ids[:room])]

    @cached_property
    def resting(self) -> list[Memory]:
        """Cards that come back within minutes."""
        return [m for m in self.seen if not m.learned and m.due_at > self.clock.now]

    @property
    def remaining(self) -> list[Memory]:
        return [*self.ready, *self.resting]

    @property
    def done_today(self) -> int:
        return sum(m.learned and self.clock.days_until(m.reviewed_at) == 0 for m in self.seen)

    @property
    def learned(self) -> int:
        return sum(memory.learned for memory in self.seen)

    @property
    def next_visit(self) -> Visit | None:
        """The first day after today that has any cards."""
        days = [max(self.clock.days_until(memory.due_at), 1) for memory in self.seen]
        days += [1] * min(len(self.unseen_ids), self.deck.settings.deck.new_per_day)
        return Visit(min(days), days.count(min(days))) if days else None


def lock_learner(attempt: Attempt) -> None:
    """Locks the learner's response, so that their posts run in turn. Call it in a transaction."""
    Response.objects.select_for_update().filter(pk=attempt.response.pk).exists()


def grade(attempt: Attempt, card_id: str, reviews: int, rating: Rating) -> None:
    """`reviews` is how many the card had had when it was shown, so a doubled post grades once."""
    today, response = Today(attempt), attempt.response
    memory = today.memory_of(card_id)
    if memory is None or memory.reviews != reviews:
        return
    reschedule(memory, rating, today.clock)
    graded = {name: getattr(memory, name) for name in SCHEDULED}
    graded |= {"reviews": reviews + 1, "lapses": memory.lapses + (rating == Rating.Again)}

    def store() -> None:
        lock_learner(attempt)
        if memory.pk:
            response.memories.filter(pk=memory.pk, reviews=reviews).update(**graded)
        else:
            first = Memory(response=response, card=card_id, first_seen_at=today.clock.now, **graded)
            Memory.objects.bulk_create([first], ignore_conflicts=True)
        if response.version_id != attempt.published.id:
            Response.objects.filter(pk=response.pk).update(version=attempt.published.id)

    committed(store)
