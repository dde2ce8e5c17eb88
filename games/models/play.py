from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models.origin import Origin
from games.rules.deals import Deck, Variant, read_deck
from games.rules.moves import Move, read_moves
from games.rules.position import Position
from games.rules.replay import Progress, Win, play_through, replay
from games.rules.turns import Turn, group
from players.identity import GUEST_TOKEN_LENGTH, Owner

if TYPE_CHECKING:
    from games.modes import Mode

WRITER_LENGTH = 16


class Play(models.Model):
    """One person's game on the board, whatever it is played for."""

    class Status(models.TextChoices):
        OPEN = "open"
        WON = "won"
        CLOSED = "closed"

    # The `kind` of a registered `games.modes.Mode`.
    kind = models.CharField(max_length=12)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="plays",
        db_index=False,
    )
    guest = models.CharField(max_length=GUEST_TOKEN_LENGTH, blank=True)
    deal = models.BigIntegerField(null=True, blank=True)
    layout = models.CharField(max_length=104)
    columns = models.SmallIntegerField()
    cells = models.SmallIntegerField()

    solution = models.TextField(blank=True)
    # The indexes of the moves that autoplay made, and the turns that a redo would bring back.
    automatic = models.JSONField(default=list, blank=True)
    undone = models.TextField(blank=True)
    # When each move arrived, in milliseconds from `started_at` by the server's clock.
    timings = models.JSONField(default=list, blank=True)
    # The game rests on a whole list of moves that was entered at once.
    pasted = models.BooleanField(default=False)
    # That of the moves made. Null for practice games that ended before origins were kept.
    origin = models.SmallIntegerField(choices=Origin, default=Origin.PLAYED, null=True, blank=True)
    # The browser said that some of its moves had waited for a connection. It is only a claim.
    sent_late = models.BooleanField(default=False)
    spent_ms = models.BigIntegerField(default=0)

    status = models.CharField(max_length=6, choices=Status, default=Status.OPEN)
    cards_home = models.SmallIntegerField(default=0)
    score_cells = models.SmallIntegerField(null=True, blank=True)
    score_moves = models.SmallIntegerField(null=True, blank=True)

    # Counts the changes. `writer` is the browser tab that made the last, as its `delivery`th.
    revision = models.IntegerField(default=0)
    writer = models.CharField(max_length=WRITER_LENGTH, blank=True)
    delivery = models.IntegerField(default=0)

    started_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    voided_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        # No index holds a column that a move changes, so a move rewrites none of them.
        indexes = (
            models.Index(fields=["player", "-id"], name="play_history"),
            models.Index(fields=["player", "kind", "deal", "columns", "cells"], name="play_game"),
            models.Index(fields=["guest"], condition=Q(player=None), name="play_guest"),
            models.Index(fields=["id"], condition=Q(voided_at__isnull=False), name="play_void"),
            models.Index(fields=["deal", "columns"], condition=Q(status="won"), name="play_won"),
        )

    def __str__(self) -> str:
        return f"{self.title}, {self.variant}"

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.pk])

    @property
    def mode(self) -> "Mode":
        from games import modes  # It imports this module.

        return modes.get(self.kind)

    @property
    def title(self) -> str:
        if self.deal:
            return _("Deal {deal}").format(deal=self.deal)
        return str(self.mode.unnumbered_title)

    @property
    def owner(self) -> Owner:
        return Owner(self.player) if self.player_id else Owner(guest=self.guest)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_won(self) -> bool:
        return self.status == self.Status.WON

    @property
    def variant(self) -> Variant:
        return Variant(self.columns, self.cells)

    @property
    def deck(self) -> Deck:
        return read_deck(self.layout)

    @property
    def start_position(self) -> Position:
        return Position.dealt(self.deck, self.variant)

    @property
    def moves(self) -> tuple[Move, ...]:
        return read_moves(self.solution)

    @property
    def turns(self) -> tuple[Turn, ...]:
        return group(self.moves, self.automatic)

    def belongs_to(self, owner: Owner | None) -> bool:
        if owner is None:
            return False
        if owner.player:
            return self.player_id == owner.player.pk
        return self.player_id is None and self.guest == owner.guest != ""

    def progress(self) -> Progress:
        """The game so far. That of a won game stops at the winning position."""
        return play_through(self.start_position, self.moves)

    def win(self) -> Win:
        return replay(self.start_position, self.moves)
