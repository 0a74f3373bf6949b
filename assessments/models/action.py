from django.conf import settings
from django.db import models
from django.utils import timezone

from assessments.models.assessment import Assessment


class Attributed(models.Model):
    """A row of history that names who acted, even after their account is removed."""

    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    former_actor = models.CharField(
        max_length=254, blank=True, help_text="The actor's name, once their account is removed"
    )

    class Meta:
        abstract = True

    @property
    def actor_name(self) -> str:
        """Empty for what a job or a command did, and where an earlier release recorded nobody."""
        return str(self.actor or self.former_actor)


class Action(Attributed):
    """Something done to rounds or responses, for the plan's history. It names no respondent."""

    class Kind(models.TextChoices):
        STARTED_ROUND = "started round"
        SCHEDULED_ROUND = "scheduled round"
        RENAMED_ROUND = "renamed round"
        UNDID_ROUND = "undid round"
        MARKED = "marked"
        REGRADED = "regraded"
        RELEASED_MARKS = "released marks"
        WITHHELD_MARKS = "withheld marks"
        ERASED_RESPONSES = "erased responses"
        ERASED_UNFINISHED = "erased unfinished"
        ERASED_PEOPLE = "erased people"
        ERASED_IMPORTED = "erased imported"

    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="actions")
    kind = models.CharField(max_length=20, choices=Kind)
    count = models.PositiveIntegerField(default=1)
    round_name = models.CharField(max_length=80, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.kind
