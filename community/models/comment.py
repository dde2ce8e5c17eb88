from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from players.models import Player

TEXT_LENGTH = 1000
EDITABLE_FOR = timedelta(minutes=10)


class Comment(models.Model):
    # The key of a `community.threads.Thread`, such as `deal:617`.
    thread = models.CharField(max_length=30)
    author = models.ForeignKey(Player, models.CASCADE, related_name="comments")
    text = models.TextField()
    # The names, in lower case, that were players' when it was written.
    mentions = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True)
    # By a moderator, who can bring it back.
    hidden_at = models.DateTimeField(null=True)
    is_pinned = models.BooleanField(default=False)

    class Meta:
        indexes = (
            models.Index(fields=["thread", "-id"], name="comment_thread"),
            models.Index(fields=["thread"], condition=Q(is_pinned=True), name="comment_pinned"),
        )

    def __str__(self) -> str:
        return f"comment {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("comment", args=[self.pk])

    @property
    def is_editable(self) -> bool:
        return not self.hidden_at and timezone.now() < self.created_at + EDITABLE_FOR


class MutedThread(models.Model):
    """A player doesn't want to see the talk at a club table."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="muted_threads", db_index=False)
    thread = models.CharField(max_length=30)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "thread"], name="mute_once"),)

    def __str__(self) -> str:
        return f"{self.thread}, muted by player {self.player_id}"
