from django.db import models
from django.db.models import Q
from django.utils import timezone


class Grade(models.Model):
    """A numbered deal's level of difficulty at 8×4."""

    deal = models.BigIntegerField(primary_key=True)
    level = models.SmallIntegerField(null=True)  # Null until it has been worked out.
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (models.Index(fields=["asked_at"], condition=Q(level=None), name="grade_queue"),)

    def __str__(self) -> str:
        return f"level of deal {self.deal}"
