"""Open sectors, with their groups and games. A sector that isn't open has no rows."""

from django.db import models
from django.db.models import F, Func, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from common.formatting import cells_phrase, moves_phrase
from players.models import Player
from players.ranks import Rank
from sectors.rules import numbering
from sectors.rules.points import Record

AT_PAR = Q(cells=F("par_cells"), moves=F("par_moves"))
# The games for which `Game.moves_are_public` holds.
MOVES_ARE_PUBLIC = Q(public_since__isnull=False) | AT_PAR
# Par less the record, in cells and in moves, so that the widest gap sorts first.
GAP_ORDER = (F("par_cells") - F("cells"), F("par_moves") - F("moves"))
# The fewest cells that are known to win a game. With no par and no record, the classic four.
# The 4 is in the template because SQLite uses no index for an expression with a parameter.
KNOWN_CELLS = Func("par_cells", "cells", template="COALESCE(%(expressions)s, 4)")


class Freeze(models.TextChoices):
    NONE = "", "not frozen"
    QUIET = "quiet", gettext_lazy("frozen by quiet")
    PROOF = "proof", gettext_lazy("frozen by proof")


class Territory(models.Model):
    """What a group and a sector share. All of it is derived from their games."""

    number = models.IntegerField(primary_key=True)
    lead = models.ForeignKey(
        Player, models.PROTECT, null=True, editable=False, related_name="%(class)ss_led"
    )
    lieutenant = models.ForeignKey(
        Player, models.PROTECT, null=True, editable=False, related_name="%(class)ss_seconded"
    )
    freeze = models.CharField(max_length=5, choices=Freeze, default=Freeze.NONE, editable=False)
    games_held = models.SmallIntegerField(default=0, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.number}"

    def get_absolute_url(self) -> str:
        return reverse(str(self._meta.model_name), args=[self.number])


class Sector(Territory):
    class Kind(models.TextChoices):
        GENERAL = "general"
        BEGINNER = "beginner"
        ADVANCED = "advanced"

    kind = models.CharField(max_length=8, choices=Kind)
    lowest_rank = models.SmallIntegerField(choices=Rank)
    highest_rank = models.SmallIntegerField(choices=Rank)
    accepts_pasted = models.BooleanField("accepts pasted solutions")
    opened_at = models.DateTimeField(default=timezone.now, editable=False)
    # Goes up whenever the page of the sector, or of a group or game in it, changes.
    version = models.BigIntegerField(default=0, editable=False)

    class Meta:
        constraints = (
            models.CheckConstraint(
                condition=Q(lowest_rank__lte=F("highest_rank")),
                name="sector_ranks_in_order",
                violation_error_message="The lowest rank can't be above the highest.",
            ),
        )

    def admits(self, best_rank: int) -> bool:
        return self.lowest_rank <= best_rank <= self.highest_rank

    @property
    def kind_name(self) -> str:
        return {
            "general": pgettext("kind of sector", "general"),
            "beginner": pgettext("kind of sector", "beginner"),
            "advanced": pgettext("kind of sector", "advanced"),
        }[self.kind]

    @property
    def who_may_play(self) -> str:
        """The name of its range of ranks."""
        lowest, highest = Rank(self.lowest_rank), Rank(self.highest_rank)
        if lowest is highest:
            # Translators: This and the other ranges of ranks follow “for”.
            name = _("{lowest} only")
        elif highest is not Rank.GRANDMASTER:
            name = _("{lowest} to {highest}")
        else:
            name = _("every rank") if lowest is Rank.BEGINNER else _("{lowest} and up")
        return name.format(lowest=lowest.label, highest=highest.label)


class Group(Territory):
    sector = models.ForeignKey(Sector, models.PROTECT, related_name="groups")
    # The last take or improvement, once all ten games are held.
    quiet_since = models.DateTimeField(null=True, editable=False)
    stale_since = models.DateTimeField(null=True, editable=False)
    # A take is among the reasons why it is stale, so a change of lead is a rival's doing.
    has_new_take = models.BooleanField(db_default=False, default=False, editable=False)

    class Meta:
        indexes = (
            models.Index(fields=["freeze", "quiet_since"], name="group_quiet"),
            models.Index(
                fields=["stale_since"], condition=Q(stale_since__isnull=False), name="group_stale"
            ),
        )


class Game(models.Model):
    """A numbered game, its record (derived from the ledger) and its par (from the solver)."""

    deal = models.IntegerField(primary_key=True)
    group = models.ForeignKey(Group, models.PROTECT, related_name="games")
    sector = models.ForeignKey(Sector, models.PROTECT, related_name="games")

    record = models.ForeignKey(
        "sectors.Post", models.PROTECT, null=True, related_name="+", db_index=False
    )
    holder = models.ForeignKey(Player, models.PROTECT, null=True, related_name="holdings")
    cells = models.SmallIntegerField(null=True)
    moves = models.SmallIntegerField(null=True)
    held_from = models.BigIntegerField(null=True)
    held_since = models.DateTimeField(null=True)
    changed_at = models.DateTimeField(null=True)

    par_cells = models.SmallIntegerField(null=True)
    par_moves = models.SmallIntegerField(null=True)
    # When it first froze by proof. A void can thaw the game, but this stays.
    public_since = models.DateTimeField(null=True)

    class Meta:
        indexes = (
            models.Index(fields=["cells", "moves"], name="game_weakest_records"),
            models.Index(fields=["changed_at", "deal"], name="game_record_age"),
            models.Index(*GAP_ORDER, "deal", name="game_gap_to_par"),
            models.Index(KNOWN_CELLS, "deal", name="game_known_cells"),
        )

    def __str__(self) -> str:
        return f"game {self.deal}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.deal])

    @classmethod
    def unopened(cls, deal: int) -> "Game":
        """An unsaved stand-in for a game whose sector isn't open."""
        return cls(
            deal=deal, group_id=numbering.group_of(deal), sector_id=numbering.sector_of(deal)
        )

    @property
    def standing_record(self) -> Record | None:
        return Record(*(getattr(self, name) for name in Record._fields)) if self.record_id else None

    @property
    def par(self) -> tuple[int, int] | None:
        return (self.par_cells, self.par_moves) if self.par_cells and self.par_moves else None

    @property
    def is_frozen(self) -> bool:
        """The record equals proved par, so the game can't be taken and its posts are public."""
        return self.par == (self.cells, self.moves)

    @property
    def moves_are_public(self) -> bool:
        """It is frozen, or has been. A new post could be a copy, so none takes the game."""
        return self.public_since is not None or self.is_frozen

    @property
    def over_par(self) -> str:
        """How far the record is from par: in cells, or in moves if the cells are equal.

        Empty without both a record and a par, and for a record at par.
        """
        par = self.par
        if not (par and self.cells and self.moves) or self.is_frozen:
            return ""
        cells, moves = self.cells - par[0], self.moves - par[1]
        return cells_phrase(cells) if cells else moves_phrase(moves)
