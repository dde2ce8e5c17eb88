from django.db import models
from django.db.models import Q
from django.utils import timezone

from events.models.event import Deal, Event
from games.models import Play
from players.models import Player


class Entry(models.Model):
    """A player's place in an event."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="event_entries")
    joined_at = models.DateTimeField(default=timezone.now)
    # By the host. The row stays, so that they can't join again.
    is_removed = models.BooleanField(default=False)
    awaits_reminder = models.BooleanField(default=False)

    # Derived from the games, by `events.services.results`.
    wins = models.SmallIntegerField(default=0)
    time_ms = models.BigIntegerField(default=0)
    cells = models.SmallIntegerField(default=0)
    moves = models.IntegerField(default=0)
    finished_at = models.DateTimeField(null=True)
    # Once the event is closed, for those who won a deal.
    place = models.IntegerField(null=True)
    has_trophy = models.BooleanField(default=False)

    class Meta:
        verbose_name = "event entry"
        verbose_name_plural = "event entries"
        constraints = (models.UniqueConstraint(fields=["event", "player"], name="event_entry"),)
        indexes = (
            models.Index(fields=["event"], condition=Q(awaits_reminder=True), name="entry_remind"),
            models.Index(fields=["player"], condition=Q(has_trophy=True), name="entry_trophy"),
        )

    def __str__(self) -> str:
        return f"player {self.player_id} in event {self.event_id}"


class Opening(models.Model):
    """A player has been shown a deal's cards. With their games, these are an event's ledger."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="openings", db_index=False)
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="openings")
    opened_at = models.DateTimeField()
    # Their one game. Where there are attempts, it is None.
    play = models.OneToOneField(Play, models.SET_NULL, null=True, related_name="event_opening")

    # Derived: the win that counts.
    win = models.ForeignKey(Play, models.SET_NULL, null=True, related_name="+")
    won_at = models.DateTimeField(null=True)
    time_ms = models.BigIntegerField(null=True)
    cells = models.SmallIntegerField(null=True)
    moves = models.SmallIntegerField(null=True)

    class Meta:
        verbose_name = "event result"
        constraints = (models.UniqueConstraint(fields=["entry", "deal"], name="event_opening"),)

    def __str__(self) -> str:
        return f"deal {self.deal_id} for entry {self.entry_id}"
