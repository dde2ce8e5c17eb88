from django.db import models
from django.utils import timezone


class TokenBucket(models.Model):
    """How much of one throttled action one player or address has used. See `throttle`."""

    key = models.CharField(max_length=100, primary_key=True)
    full_at = models.BigIntegerField(help_text="When it is full again, in Unix microseconds.")

    class Meta:
        db_table = "support_allowance"

    def __str__(self) -> str:
        return self.key


class FormSubmission(models.Model):
    """The last `resubmission.idempotent` form that one browser sent, and the answer to it."""

    browser = models.CharField(max_length=64, primary_key=True)
    fingerprint = models.CharField(max_length=64)
    # Empty while the first request is still being answered.
    location = models.TextField(blank=True)
    cookies = models.TextField(blank=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.browser


class TopicChange(models.Model):
    """News for open pages, which the `live` process reads and passes on. See `live.topics`."""

    topic = models.CharField(max_length=60)
    # Sent to the pages as it is. Without it, they fetch the part that has changed.
    payload = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.topic
