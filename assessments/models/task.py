import uuid

from django.conf import settings
from django.db import models

from assessments.models.assessment import Assessment


class BackgroundTask(models.Model):
    """A job that an author watches, which may end in a file for them."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    job = models.OneToOneField("jobs.Job", models.CASCADE, related_name="task")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    assessment = models.ForeignKey(
        Assessment,
        models.CASCADE,
        null=True,
        related_name="tasks",
        help_text="Empty where the task makes or deletes it",
    )
    heading = models.CharField(max_length=100)
    unit = models.CharField(max_length=40, blank=True, help_text="What is counted, in the plural")
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0, help_text="0 while it is not known")
    back_url = models.TextField()
    next_url = models.TextField(blank=True, help_text="Where it ends, unless in a file")
    file_name = models.CharField(max_length=200, blank=True)
    media_type = models.CharField(max_length=100, blank=True)

    def __str__(self) -> str:
        return self.heading


class FilePiece(models.Model):
    """Files are stored in the database, so that several machines need no shared disk."""

    task = models.ForeignKey(BackgroundTask, models.CASCADE, related_name="pieces")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Piece {self.pk}"
