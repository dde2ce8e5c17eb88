"""What a win on a game could do for one viewer, so that a page offers only that."""

from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from common.formatting import cells_phrase, moves_phrase
from players.models import Player
from sectors.models import Game, Sector
from sectors.models.territory import MOVES_ARE_PUBLIC
from sectors.rules.points import POINTS
from sectors.selectors import admission


@dataclass(frozen=True)
class Prospect:
    game: Game
    # Why the viewer can't post to the game at all.
    refusal: str | None
    is_gold: bool
    is_holder: bool

    @property
    def may_play(self) -> bool:
        """Whether a win would count for anything."""
        return not (self.refusal or self.game.moves_are_public)

    @property
    def may_paste(self) -> bool:
        return self.may_play and self.game.sector.accepts_pasted

    @property
    def may_take(self) -> bool:
        return not (self.refusal or self.why_unbeatable)

    @property
    def why_unbeatable(self) -> str:
        """Why no win of theirs can beat the record, other than a `refusal`."""
        if self.game.is_frozen:
            return _(
                "This deal is frozen by proof. "
                "A win takes nothing, and doesn't count for the ranks."
            )
        if self.game.moves_are_public:
            return _(
                "This deal was once frozen by proof, which made its moves public. "
                "A win takes nothing, and doesn't count for the ranks."
            )
        if self.game.cells == 1 and not (self.is_gold or self.refusal):
            return _(
                "Only Gold players post with 1 cell, so you can't beat this record yet. "
                "A win still counts towards your rank."
            )
        return ""

    @property
    def target(self) -> str:
        """What would beat the record. Empty if there is none, or they can't."""
        cells, moves = self.game.cells, self.game.moves
        if not (cells and moves and self.may_take):
            return ""
        fewest = self.game.par_cells or 1
        if cells > max(fewest, 1 if self.is_gold else 2):
            advice = _("To beat it, win with {cells} in fewer than {moves}, or with fewer cells.")
        elif cells > fewest:
            advice = _(
                "To beat it, win in fewer than {moves} with at most 2 cells. "
                "Until you are Gold, 1 cell counts as 2."
            )
        else:
            advice = _("To beat it, win with {cells} in fewer than {moves}.")
        return advice.format(cells=cells_phrase(cells), moves=moves_phrase(moves))

    @property
    def points_by_cells(self) -> list[tuple[int, int | None]]:
        """Each number of cells, with the points of a take by this viewer, if they can take it."""
        fewest = 1 if self.is_gold else 2
        return [
            (cells, POINTS[max(cells, fewest)] if self.may_take else None)
            for cells in sorted(POINTS)
        ]


def of(viewer: Player | None, game: Game, sector: Sector | None) -> Prospect:
    refusal = admission.refusal(viewer, game.pk, sector)
    return Prospect(game, refusal, is_gold(viewer), bool(viewer and viewer.pk == game.holder_id))


def is_gold(viewer: Player | None) -> bool:
    """A guest counts as the new player that they would become."""
    return viewer.is_gold if viewer else settings.FREECELL_GOLD == "everyone"


@cache
def takeable(best_rank: int, is_gold: bool) -> QuerySet[Game]:
    """The games that such a player may take. It is built once: filter or slice it to read it."""
    # With a join to the sectors, SQLite would start from them, and then have to sort every game.
    shut = Sector.objects.filter(Q(lowest_rank__gt=best_rank) | Q(highest_rank__lt=best_rank))
    games = Game.objects.exclude(sector__in=shut).exclude(MOVES_ARE_PUBLIC)
    return games if is_gold else games.exclude(cells=1)
