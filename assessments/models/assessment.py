import secrets
import uuid
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from config.server.address import absolute

# No two look alike, since people read links aloud and copy them off a board.
LEGIBLE = "abcdefghjkmnpqrstuvwxyz23456789"


def new_slug() -> str:
    return "".join(secrets.choice(LEGIBLE) for _ in range(10))


def new_token() -> str:
    return secrets.token_hex(16)


class Assessment(models.Model):
    """A share link and its rules, which need no publishing. It is created with its plan."""

    class Access(models.TextChoices):
        OPEN = "open"
        PASSWORD = "password"
        INVITATION = "invitation"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="assessments")
    slug = models.SlugField(unique=True, default=new_slug)
    live = models.ForeignKey("Version", models.SET_NULL, null=True, related_name="+")
    regraded_by = models.ForeignKey(
        "Version",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Its keys also mark the attempts that were under way at the last regrade",
    )
    access = models.CharField(max_length=12, choices=Access, default=Access.OPEN)
    password = models.CharField(
        max_length=120, blank=True, help_text="A door code for a group, which its author can read"
    )
    once = models.BooleanField(default=False)
    opens_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField(null=True)
    cap = models.PositiveIntegerField(null=True)
    carries = models.TextField(
        blank=True, default="", db_default="", help_text="The names of values to keep from a link"
    )
    closed = models.BooleanField(default=False)
    is_deleted = models.BooleanField(
        default=False, db_default=False, help_text="Nobody can reach it while its responses go"
    )
    round = models.PositiveIntegerField(default=1, db_default=1, help_text="The open one's number")
    group_question = models.CharField(
        max_length=100,
        blank=True,
        default="",
        db_default="",
        help_text="The id of the grouping question whose answers put people in groups",
    )
    trial_of = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        related_name="trials",
        help_text="Set on the throwaway copy with which an author tries a draft out",
    )
    tried_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    # Here, so that a submit learns with no query that there is nobody to tell.
    emails_author = models.BooleanField(default=False)
    emails_reports = models.BooleanField(default=False)
    has_webhooks = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.slug

    @property
    def share_url(self) -> str:
        return absolute(reverse("share-link", args=[self.slug]))

    @property
    def tells_anyone(self) -> bool:
        return self.has_webhooks or self.emails_author or self.emails_reports

    @classmethod
    def lock(cls, pk: uuid.UUID | str) -> None:
        """Makes others who call this wait until the current transaction ends."""
        cls.objects.select_for_update(no_key=True).filter(pk=pk).exists()

    def lock_round(self) -> None:
        """Does `lock`, and in the same query learns of a round that has started meanwhile."""
        locked = Assessment.objects.select_for_update(no_key=True).filter(pk=self.pk)
        self.round = locked.values_list("round", flat=True).first() or self.round


class Version(models.Model):
    """A published Document. It never changes, so processes may cache it by id."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    document = models.JSONField()
    published_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["assessment", "number"], name="one_version_per_number")
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"


class PersonalLink(models.Model):
    token = models.CharField(max_length=32, unique=True, default=new_token)
    name = models.CharField(max_length=120, blank=True)
    email = models.EmailField(blank=True)
    language = models.CharField(
        max_length=24, blank=True, default="", db_default="", help_text="As the author listed it"
    )

    route: ClassVar[str]

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or self.email

    @property
    def url(self) -> str:
        query = f"?lang={self.language}" if self.language else ""
        return absolute(reverse(self.route, args=[self.token])) + query


class Invitation(PersonalLink):
    """One person's link. It counts its uses, but does not record their times."""

    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="invitations")
    student_id = models.CharField(
        max_length=100,
        blank=True,
        default="",
        db_default="",
        help_text="Theirs in a school's gradebook",
    )
    extra_minutes = models.PositiveIntegerField(default=0)
    group = models.ForeignKey("Group", models.SET_NULL, null=True, related_name="invitations")
    uses = models.PositiveIntegerField(default=0, help_text="In the open round")
    unfinished = models.BooleanField(
        default=False,
        db_default=False,
        help_text="It was used anonymously, and no answers are known to have been sent",
    )

    route = "invitation-link"

    @property
    def only_begun(self) -> bool:
        return bool(self.uses) and self.unfinished

    @property
    def has_answered(self) -> bool:
        return bool(self.uses) and not self.unfinished


class Picture(models.Model):
    """An image. It is stored in the database, so that several machines need no shared disk."""

    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="pictures")
    digest = models.CharField(max_length=64, db_index=True)
    media_type = models.CharField(max_length=20)
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assessment", "digest"], name="one_copy_per_picture")
        ]

    def __str__(self) -> str:
        return self.digest
