"""A learner's cards for today, by id. It is what `Agenda` gives, without loading every memory."""

from enum import IntEnum
from functools import cached_property
from itertools import islice

from django.db.models import BooleanField, Case, ExpressionWrapper, Q, When

from assessments.attempt import Attempt
from assessments.flows.learn.scheduling import Clock, unseen
from assessments.models import Memory


class Stage(IntEnum):
    AGAIN, REVIEW, RESTING, DONE = range(4)


class Today:
    def __init__(self, attempt: Attempt) -> None:
        self.deck, self.clock = attempt.document, Clock.in_zone(attempt.assessment.owner.zone)
        self._memories = attempt.response.memories.all()
        start, end = self.clock.start_of_day(), self.clock.start_of_day(1)
        learning, is_due = Q(step__isnull=False), Q(due_at__lt=end)
        reviewed = Q(reviewed_at__gte=start, reviewed_at__lt=end)
        rows = (
            self._memories.filter(learning | is_due | reviewed)
            .order_by("due_at", "pk")
            .values_list(
                "card",
                Case(
                    When(learning & Q(due_at__lte=self.clock.now), then=Stage.AGAIN.value),
                    When(learning, then=Stage.RESTING.value),
                    When(is_due, then=Stage.REVIEW.value),
                    default=Stage.DONE.value,
                ),
                ExpressionWrapper(
                    Q(first_seen_at__gte=start, first_seen_at__lt=end), BooleanField()
                ),
                ExpressionWrapper(reviewed & ~learning, BooleanField()),
            )
        )
        self._at: dict[int, list[str]] = {stage: [] for stage in Stage}
        self._begun = self.done_today = 0
        for card, stage, is_new, is_done in rows:
            if card in self.deck.questions_by_id:
                self._at[stage].append(card)
                self._begun += is_new
                self.done_today += is_done

    @cached_property
    def _new(self) -> list[str]:
        room = max(self.deck.settings.deck.new_per_day - self._begun, 0)
        seen = set(self._memories.values_list("card", flat=True)) if room else set()
        return list(islice((card.id for card in self.deck.questions if card.id not in seen), room))

    @property
    def ready(self) -> list[str]:
        return [*self._at[Stage.AGAIN], *self._at[Stage.REVIEW], *self._new]

    @property
    def remaining(self) -> list[str]:
        return [*self.ready, *self._at[Stage.RESTING]]

    def memory_of(self, card: str) -> Memory | None:
        """None unless that card remains for today."""
        if any(card in self._at[stage] for stage in Stage if stage != Stage.DONE):
            return self._memories.get(card=card)
        return unseen(card, self.clock) if card in self._new else None
