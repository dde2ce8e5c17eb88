from datetime import UTC, date, datetime, time, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from players.models import Player


def month_of(moment: datetime) -> date:
    """A season is named by its first day."""
    return moment.astimezone(UTC).date().replace(day=1)


def this_month() -> date:
    return month_of(timezone.now())


def month_after(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)


def start_of(month: date) -> datetime:
    return datetime.combine(month, time.min, UTC)


class SeasonScore(models.Model):
    """The points of a player's takes in one month. It is derived from the ledger of posts."""

    month = models.DateField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="season_scores", db_index=False)
    points = models.IntegerField()
    # 1, 2 or 3, once the month is over.
    trophy = models.SmallIntegerField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "month"], name="season_score"),)
        indexes = (
            models.Index(fields=["month", "-points", "player"], name="season_table"),
            models.Index(fields=["month"], condition=Q(trophy__isnull=False), name="season_trophy"),
        )

    def __str__(self) -> str:
        return f"player {self.player_id} in {self.month:%Y-%m}"

    @property
    def ended_at(self) -> datetime:
        return start_of(month_after(self.month))
