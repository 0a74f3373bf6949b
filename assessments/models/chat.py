from django.db import models
from django.utils import timezone

from assessments.models.response import Response
from config.jobs.models import Job


class ChatTurn(models.Model):
    """One message to a consultation's expert, and its reply so far."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ANSWERED = "answered"
        FAILED = "failed"

    response = models.ForeignKey(Response, models.CASCADE, related_name="chat_turns")
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    message = models.TextField()
    reply = models.TextField(blank=True)
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["response"], condition=models.Q(state="waiting"), name="one_turn_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Chat turn {self.pk}"

    @property
    def waiting(self) -> bool:
        return self.state == self.State.WAITING

    @property
    def failed(self) -> bool:
        return self.state == self.State.FAILED
