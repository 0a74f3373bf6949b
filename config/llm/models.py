from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone

from config.llm.providers import PROVIDERS


def provider_choices() -> list[tuple[str, str]]:
    return [(provider.name, provider.label) for provider in PROVIDERS.values()]


class Connection(models.Model):
    """A model that an administrator connected on the settings page."""

    provider = models.CharField(max_length=20, choices=provider_choices)
    model = models.CharField(max_length=200)
    base_url = models.CharField(max_length=500, blank=True)
    sealed_key = models.TextField(blank=True)
    parallel = models.PositiveSmallIntegerField(default=16, validators=[MinValueValidator(1)])
    preferred_at = models.DateTimeField(null=True, help_text="When it was last put first")

    class Meta:
        ordering = [models.F("preferred_at").desc(nulls_last=True), "pk"]

    def __str__(self) -> str:
        return self.model


class Call(models.Model):
    """One request to a model. Neither the prompt nor the reply is kept."""

    class Outcome(models.TextChoices):
        PASSED = "passed"
        REJECTED = "rejected", "Not good enough"
        FAULT = "fault"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    job = models.ForeignKey(
        "jobs.Job",
        models.DO_NOTHING,
        null=True,
        related_name="calls",
        db_constraint=False,
        help_text="Its number outlasts it, and says which calls belong together",
    )
    purpose = models.CharField(max_length=40)
    model = models.CharField(max_length=240)
    topic = models.CharField(max_length=40, blank=True, db_index=True)
    step = models.CharField(max_length=80, blank=True)
    predecessor = models.CharField(max_length=240, blank=True)
    reason = models.TextField(blank=True, help_text="Why this model was chosen")
    outcome = models.CharField(max_length=10, choices=Outcome)
    detail = models.TextField(blank=True)
    prompt_tokens = models.PositiveIntegerField(default=0)
    reply_tokens = models.PositiveIntegerField(default=0)
    cost = models.FloatField(null=True, help_text="In US dollars, where the price is known")
    seconds = models.FloatField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.purpose} on {self.model}"
