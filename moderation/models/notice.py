from django.db import models
from django.utils import timezone

NOTICE_LENGTH = 300
LINK_LENGTH = 200


class Notice(models.Model):
    """Shown on the home page for as long as it exists."""

    text = models.CharField(max_length=NOTICE_LENGTH)
    link = models.CharField(max_length=LINK_LENGTH, blank=True)
    pinned_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"notice {self.pk}"
