from django.db import models
from django.utils import timezone

from players.models.player import Player


class Notification(models.Model):
    """Shown as the actor's name, if there is one, then the text, then a link."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notifications", db_index=False)
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    text = models.TextField()
    url = models.CharField(max_length=200, blank=True)
    link_text = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (models.Index(fields=["player", "-id"], name="notification_inbox"),)

    def __str__(self) -> str:
        return f"{self.actor} {self.text}" if self.actor else self.text
