from django.db import models

from assessments.models.assessment import Assessment


class Release(models.Model):
    """An author's decision to show or withhold an exam's marks. Without one, its plan decides."""

    assessment = models.OneToOneField(
        Assessment, models.CASCADE, primary_key=True, related_name="+"
    )
    shown = models.BooleanField()

    def __str__(self) -> str:
        return "Released" if self.shown else "Withdrawn"
