from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from planner.models.plan import Plan

KEPT_FOR = timedelta(days=2)


class Upload(models.Model):
    """A file of questions, or pasted text, while its author checks what was understood."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    plan = models.ForeignKey(
        Plan, models.CASCADE, null=True, related_name="+", help_text="Empty for a new plan"
    )
    name = models.CharField(max_length=200, blank=True, help_text="Empty if it was pasted")
    data = models.BinaryField(help_text="Emptied once its questions are added")
    request = models.TextField(blank=True, help_text="What was typed beside it")
    picked_type = models.CharField(max_length=20, blank=True)
    added = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name or "What you pasted"
