"""What has been done to a plan: its edits, its builds and their steps."""

from django.db import models
from django.utils import timezone

from assessments.models.action import Attributed
from planner.models.plan import Plan


class Entry(Attributed):
    """One line of a plan's history."""

    class Kind(models.TextChoices):
        SAID = "said"
        PLANNED = "planned"
        EDIT = "edit"
        UNDO = "undo"
        REDO = "redo"
        SUGGESTED = "suggested"
        DECIDED = "decided"
        REPLACED = "replaced"
        BUILT = "built"
        PUBLISHED = "published"
        SHARED = "shared"

    plan = models.ForeignKey(Plan, models.CASCADE, related_name="history")
    # With a default in the database too, since the column was added to a released table.
    former_actor = models.CharField(
        max_length=254,
        blank=True,
        default="",
        db_default="",
        help_text="The actor's name, once their account has been removed",
    )
    revision = models.PositiveIntegerField(help_text="The plan's revision once this was done")
    kind = models.CharField(max_length=20, choices=Kind)
    data = models.JSONField(default=dict)
    inverse = models.JSONField(default=list)
    reverted = models.BooleanField(default=False)
    tab = models.CharField(max_length=40, blank=True, help_text="The browser tab that sent it")
    nonce = models.CharField(max_length=40, blank=True, help_text="Makes a resent edit harmless")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.kind} {self.revision}"


class Snapshot(models.Model):
    """The draft that a version was published from. A document alone cannot be edited."""

    version = models.OneToOneField(
        "assessments.Version", models.CASCADE, primary_key=True, related_name="snapshot"
    )
    draft = models.JSONField()

    def __str__(self) -> str:
        return str(self.version)


class Build(models.Model):
    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        NEEDS_YOU = "needs_you"
        CANCELLED = "cancelled"

    plan = models.ForeignKey(Plan, models.CASCADE, related_name="builds")
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    asks_first = models.BooleanField(
        default=False, db_default=False, help_text="Before publishing what could identify people"
    )
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["plan"], condition=models.Q(state="running"), name="one_build_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Build {self.pk}"


class Step(models.Model):
    """Where one step stands in the latest build. `decompose` says which steps there are."""

    class State(models.TextChoices):
        WAITING = "waiting"
        WORKING = "working"
        DONE = "done"
        NEEDS_YOU = "needs_you"
        HELD = "held", "Held up by an earlier step"

    plan = models.ForeignKey(Plan, models.CASCADE, related_name="steps", db_index=False)
    key = models.CharField(max_length=80)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    fingerprint = models.CharField(max_length=16, blank=True, help_text="Of its last success")
    message = models.TextField(blank=True)
    job = models.ForeignKey("jobs.Job", models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["plan", "key"], name="one_step_per_key")]

    def __str__(self) -> str:
        return self.key
