"""The championship's rating list, and the club's."""

from typing import Any, Self

from django.http import HttpRequest
from ninja import Query, Router

from freecell_site.api.shapes import Paging, Shape, many, ranked
from freecell_site.api.spreadsheets import CSV_ROUTE, download
from players.models import Player
from ratings.selectors import rating_list

router = Router(tags=["Ratings"])


class ChampionshipRating(Shape):
    place: int
    player: str
    rating: int
    points: int
    rank: str
    games_held: int
    simulated: bool

    @classmethod
    def of(cls, place: int, player: Player) -> Self:
        return cls(
            place=place,
            player=player.username,
            rating=player.rating,
            points=player.points,
            rank=player.get_rank_display(),
            games_held=player.games_held,
            simulated=player.is_simulated,
        )


@router.get("/ratings/championship", response=many(ChampionshipRating))
def list_championship_ratings(request: HttpRequest, paging: Query[Paging]) -> Any:
    """Everyone with a championship rating, best first."""
    return ranked(request, paging, rating_list(), ChampionshipRating.of)


@router.get("/ratings/championship.csv", **CSV_ROUTE)
def download_championship_ratings(request: HttpRequest) -> Any:
    """The whole list, with the same columns."""
    shape = ChampionshipRating
    return download(request, "championship", rating_list(), shape, shape.of)
