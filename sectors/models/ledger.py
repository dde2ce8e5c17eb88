"""The ledger of posts, and the takes that follow from it."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Play
from games.rules.deals import Variant, numbered_deck
from games.rules.position import Position
from players.models import Player
from sectors.models.territory import Game, Sector
from sectors.rules import numbering


class Post(models.Model):
    """A verified win. Ids give the order of arrival. Only `voided_at` ever changes."""

    class Source(models.TextChoices):
        PLAYED = "played", _("played here")
        PASTED = "pasted", _("pasted")

    player = models.ForeignKey(Player, models.PROTECT, related_name="posts", db_index=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="posts")
    # Credited on arrival: 2 for a one-cell win by a player who isn't Gold.
    cells = models.SmallIntegerField()
    cells_used = models.SmallIntegerField()
    moves = models.SmallIntegerField()
    source = models.CharField(max_length=6, choices=Source)
    # The game's moves were public and could be copied: it takes nothing, and is no win for ranks.
    was_public = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)
    voided_at = models.DateTimeField(null=True, blank=True)
    solution = models.TextField()
    # For a game played here, when each move reached the server, in milliseconds from the start.
    timings = models.JSONField(default=list, blank=True)
    # Its player's work on the deal until the win, where that is known: see `posting.Effort`.
    spent_ms = models.BigIntegerField(null=True, blank=True)
    lines_tried = models.IntegerField(null=True, blank=True)
    # The browser said that it had no connection at the time, which the server can't confirm.
    sent_late = models.BooleanField(db_default=False, default=False)

    class Meta:
        indexes = (
            # With the last three, a player's wins are counted without reading their posts.
            models.Index(
                fields=["player", "game", "cells", "was_public", "voided_at"], name="post_by_player"
            ),
            models.Index(fields=["player", "-id"], name="post_history"),
            models.Index(
                fields=["-id"], condition=models.Q(voided_at__isnull=False), name="post_voided"
            ),
        )

    def __str__(self) -> str:
        return f"post {self.pk} to game {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.pk])

    @property
    def moves_are_public(self) -> bool:
        """Whether it has stood at any time since its game first froze."""
        if self.voided_at is None:
            return self.game.moves_are_public
        return self.game.public_since is not None and self.game.public_since <= self.voided_at

    @property
    def variant(self) -> Variant:
        return Variant(numbering.COLUMNS, self.cells_used)

    @property
    def start_position(self) -> Position:
        return Position.dealt(numbered_deck(self.game_id), self.variant)


class Take(models.Model):
    """A post that set a game's record, and what it earned. Derived from the posts that stand."""

    post = models.OneToOneField(Post, models.PROTECT, primary_key=True)
    game = models.ForeignKey(Game, models.PROTECT, related_name="takes")
    player = models.ForeignKey(Player, models.PROTECT, related_name="takes")
    previous_holder = models.ForeignKey(Player, models.PROTECT, null=True, related_name="losses")
    points = models.SmallIntegerField()

    class Meta:
        indexes = (models.Index(fields=["player", "post"], name="take_recent"),)

    def __str__(self) -> str:
        return f"take of game {self.game_id}"

    @property
    def is_improvement(self) -> bool:
        return self.previous_holder_id == self.player_id


class PendingReplay(models.Model):
    """A game whose takes were worked out under an earlier rule. The standings job replays it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)

    class Meta:
        db_table = "sectors_owedreplay"

    def __str__(self) -> str:
        return f"replay of game {self.pk}"


class Submission(models.Model):
    """What became of a championship game won on the board: its post, or why there is none."""

    play = models.OneToOneField(Play, models.CASCADE, primary_key=True)
    post = models.ForeignKey(Post, models.PROTECT, null=True, related_name="submissions")
    is_repeat = models.BooleanField(default=False)
    # In English. `admission.reworded` puts it in the reader's language.
    refusal = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"submission of play {self.pk}"


class PendingAnnouncement(models.Model):
    """A newly opened sector, until everyone who has a win to post there has been told."""

    sector = models.OneToOneField(Sector, models.CASCADE, primary_key=True)
    # Players are told in the order of their ids, and this is the last so far.
    told_up_to = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"announcement of sector {self.pk}"
