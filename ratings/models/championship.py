from django.db import models
from django.utils import timezone

from players.models import Player
from players.ranks import Rank


class RatingChange(models.Model):
    """The championship rating that a player had from this moment, for their chart.

    It records what was shown at the time, so a void appears as a fall.
    """

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="rating_changes", db_index=False
    )
    rating = models.IntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (models.Index(fields=["player", "-id"], name="rating_history"),)

    def __str__(self) -> str:
        return f"{self.rating} for player {self.player_id}"


class Promotion(models.Model):
    """The first time that a player reached a rank."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="promotions")
    rank = models.SmallIntegerField(choices=Rank)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"promotion of player {self.player_id}"


class DeferredRank(models.Model):
    """A player who isn't ranked for now, since a correction that touches them is partly made.

    A best rank is permanent, so it must not come from such temporary figures.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"deferred rank of player {self.pk}"
