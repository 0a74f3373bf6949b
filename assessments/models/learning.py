from django.db import models

from assessments.models.assessment import Version
from assessments.models.response import Response


class Memory(models.Model):
    """How well one learner knows one card, from its first review. It outlives versions."""

    response = models.ForeignKey(Response, models.CASCADE, related_name="memories", db_index=False)
    card = models.CharField(max_length=60, help_text="The question's id")

    # What FSRS keeps about a card
    state = models.PositiveSmallIntegerField()
    step = models.PositiveSmallIntegerField(null=True, help_text="Null once it is learned")
    stability = models.FloatField(null=True)
    difficulty = models.FloatField(null=True)
    due_at = models.DateTimeField()

    first_seen_at = models.DateTimeField()
    reviewed_at = models.DateTimeField()
    reviews = models.PositiveIntegerField(default=0)
    lapses = models.PositiveIntegerField(default=0, help_text="Reviews that were graded Again")

    class Meta:
        verbose_name_plural = "memories"
        constraints = [
            models.UniqueConstraint(fields=["response", "card"], name="one_memory_per_card")
        ]

    def __str__(self) -> str:
        return self.card

    @property
    def learned(self) -> bool:
        """Whether it has gone from coming back in minutes to coming back in days."""
        return self.step is None


class Quiz(models.Model):
    """A quick quiz. It keeps the version that it was dealt from."""

    response = models.ForeignKey(Response, models.CASCADE, related_name="quizzes")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    dealt = models.JSONField(help_text="[card id, [ids of the backs offered]] pairs")
    picks = models.JSONField(default=list, help_text="The place chosen in each, so far")

    class Meta:
        verbose_name_plural = "quizzes"

    def __str__(self) -> str:
        return f"Quiz {self.pk}"
