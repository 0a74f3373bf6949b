import uuid
from typing import Self

from django.db import models
from django.utils import timezone

from assessments.models.answer_import import AnswerImport
from assessments.models.assessment import Assessment, Invitation, Version, new_token


class ResponseQuerySet(models.QuerySet["Response"]):
    def completed(self) -> Self:
        return self.filter(submitted_at__isnull=False)

    def lock(self) -> None:
        """Call it before `Assessment.lock`: hand-ins, regrades and erasures go in that order."""
        list(self.select_for_update(no_key=True).order_by("pk").values_list("pk"))


class Response(models.Model):
    """One attempt, from its first saved answer. No network address or device is ever stored.

    Deleting it also erases its chat, its progress in a deck and any deliveries about it.
    """

    public_id = models.UUIDField(default=uuid.uuid4, unique=True, help_text="What authors see")
    token = models.CharField(
        max_length=32, unique=True, default=new_token, help_text="The respondent's private link"
    )
    assessment = models.ForeignKey(
        Assessment, models.CASCADE, related_name="responses", db_index=False
    )
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    scored_version = models.ForeignKey(
        Version, models.CASCADE, null=True, related_name="+", help_text="Regrading moves this one"
    )
    invitation = models.ForeignKey(Invitation, models.SET_NULL, null=True, related_name="responses")
    slug = models.SlugField(
        blank=True, db_index=False, help_text="The share link that it came in by, if it did"
    )
    number = models.PositiveIntegerField(
        default=1, help_text="Which of this person's attempts it is, as far as their link can tell"
    )
    previous = models.ForeignKey(
        "self",
        models.DO_NOTHING,
        null=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
        help_text="An earlier response from the same browser, which may since have been erased",
    )
    round = models.PositiveIntegerField(
        default=1, db_default=1, help_text="The number of the round in which it was sent"
    )
    group = models.ForeignKey(
        "Group",
        models.SET_NULL,
        null=True,
        related_name="responses",
        db_index=False,
        help_text="Releasing an anonymous response replaces it with its cohort's",
    )
    cohort = models.ForeignKey(
        "Cohort",
        models.CASCADE,
        null=True,
        related_name="responses",
        db_index=False,
        help_text="An anonymous response is shown to nobody until it has one",
    )
    imported_with = models.ForeignKey(
        AnswerImport, models.CASCADE, null=True, related_name="responses", db_index=False
    )
    by_program = models.BooleanField(
        default=False, db_default=False, help_text="An author's program sent it, through the API"
    )
    fingerprint = models.CharField(
        max_length=32,
        blank=True,
        db_default="",
        default="",
        help_text="Of its row in an imported file",
    )

    answers = models.JSONField(default=dict, help_text="By question id")
    unread = models.JSONField(default=dict, help_text="What was typed but is not yet valid")
    dealt = models.JSONField(null=True, help_text="[question id, [option ids]] pairs, as shown")
    flagged = models.JSONField(default=list, help_text="Ids of questions to come back to")
    answered_at = models.JSONField(
        default=dict, db_default={}, help_text="In an exam, when each answer arrived"
    )
    language = models.CharField(
        max_length=24,
        blank=True,
        default="",
        db_default="",
        help_text="The one last chosen. It could single someone out, so no author is shown it",
    )
    page = models.PositiveIntegerField(default=1)
    marks = models.JSONField(default=dict, help_text="The author's own, by question id")
    comments = models.JSONField(
        default=dict, db_default={}, help_text="The author's, shown with the marks; by question id"
    )
    scores = models.JSONField(default=dict, help_text="By dimension id; null where void")
    outcome = models.JSONField(null=True, help_text="An exam's mark, and any level that was scaled")
    revision = models.PositiveIntegerField(
        default=0, db_default=0, help_text="Raise it with any change to a completed response"
    )

    name = models.CharField(max_length=120, blank=True)
    email = models.CharField(max_length=254, blank=True)
    consent = models.TextField(blank=True, help_text="The sentence that was agreed to")
    carried = models.JSONField(null=True, help_text="Its link's values. An anonymous one has none")

    started_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True)
    submitted_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True, help_text="When an exam's hand-in arrived")

    objects = ResponseQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["assessment", "submitted_at", "cohort"], name="sent_responses"),
            models.Index(
                fields=["assessment", "revision"],
                condition=models.Q(revision__gt=0),
                name="revised_responses",
            ),
            models.Index(
                fields=["deadline"],
                condition=models.Q(submitted_at=None, deadline__isnull=False),
                name="running_clocks",
            ),
            models.Index(
                fields=["imported_with"],
                condition=models.Q(imported_with__isnull=False),
                name="imported_responses",
            ),
            models.Index(
                fields=["group"], condition=models.Q(group__isnull=False), name="grouped_responses"
            ),
            models.Index(
                fields=["cohort"],
                condition=models.Q(cohort__isnull=False),
                name="released_responses",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["assessment", "fingerprint"],
                condition=models.Q(imported_with__isnull=False),
                name="one_response_per_imported_row",
            )
        ]

    def __str__(self) -> str:
        return str(self.public_id)

    @property
    def carried_values(self) -> list[tuple[str, str]]:
        return sorted((self.carried or {}).items())

    @property
    def is_timed(self) -> bool:
        """False for one from a program, or from a file that did not say how long it took."""
        if self.by_program:
            return False
        return self.imported_with_id is None or self.started_at != self.submitted_at
