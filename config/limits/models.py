from django.db import models


class Count(models.Model):
    """How much of one allowance is used. In the database, so that every process sees it."""

    key = models.CharField(
        max_length=64, primary_key=True, help_text="A keyed digest, so that no address is stored"
    )
    used = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
