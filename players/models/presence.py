from django.db import models

from players.models.player import Player


class Presence(models.Model):
    """When a player last had a page open. It is apart from their row, which others lock."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    seen_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.player} at {self.seen_at}"
