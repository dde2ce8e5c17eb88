from django.db import models
from django.utils import timezone

from players.models.player import Player


class Block(models.Model):
    """It hides the blocked player's comments, and stops their challenges and mentions."""

    blocker = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["blocker", "blocked"], name="block_once"),)

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
