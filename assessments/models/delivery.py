import uuid

from django.db import models
from django.utils import timezone

from assessments.models.assessment import Assessment, Invitation
from assessments.models.rating import Rater, Subject
from assessments.models.response import Response


class Webhook(models.Model):
    """An address that is called for each completed response. See `Assessment.has_webhooks`."""

    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="webhooks")
    url = models.CharField(max_length=2000)
    sealed_secret = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Webhook {self.pk}"  # its address is often a secret too


class OptOut(models.Model):
    """An address that gets no invitations or reminders. Only a digest of it is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="opt_outs")

    def __str__(self) -> str:
        return self.digest


class Delivery(models.Model):
    """One email or webhook call. What it says is composed as it is sent, and never stored.

    It has a random key and no time of creation, so that it dates no anonymous response.
    """

    class Kind(models.TextChoices):
        INVITATION = "invitation"
        REMINDER = "reminder"
        REPORT = "report"
        NOTICE = "notice", "Notice to you"
        RESPONSE = "response"
        UPDATE = "update", "Changed mark"
        TEST = "test"

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    assessment = models.ForeignKey(
        Assessment, models.CASCADE, related_name="deliveries", db_index=False
    )
    kind = models.CharField(max_length=12, choices=Kind)
    webhook = models.ForeignKey(
        Webhook, models.CASCADE, null=True, related_name="deliveries", help_text="None for email"
    )
    invitation = models.ForeignKey(Invitation, models.CASCADE, null=True, related_name="deliveries")
    rater = models.ForeignKey(Rater, models.CASCADE, null=True, related_name="deliveries")
    subject = models.ForeignKey(Subject, models.CASCADE, null=True, related_name="deliveries")
    response = models.ForeignKey(Response, models.CASCADE, null=True, related_name="deliveries")
    round = models.PositiveIntegerField(
        default=1, db_default=1, help_text="The number of the round that an invitation is to"
    )
    address = models.CharField(max_length=254, blank=True)
    note = models.TextField(blank=True, help_text="The author's own words, in an invitation")
    count = models.PositiveIntegerField(default=1, help_text="The responses that a notice tells of")

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    at = models.DateTimeField(default=timezone.now, help_text="When it is due, or when it ended")
    scheduled = models.BooleanField(default=False, help_text="Whether a job will try it")
    tries = models.PositiveSmallIntegerField(default=0)
    outcome = models.TextField(blank=True, help_text="Of the last try, in words for the author")

    class Meta:
        indexes = [
            models.Index(fields=["assessment", "webhook", "state", "at"]),
            models.Index(fields=["assessment", "kind", "address", "at"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind} delivery {self.pk}"

    @property
    def is_imminent(self) -> bool:
        """Whether a page that shows it should watch for a change."""
        return self.state == self.State.WAITING and self.at <= timezone.now()
