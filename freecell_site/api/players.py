from datetime import datetime
from typing import Annotated, Any, Self

from django.http import HttpRequest
from ninja import Path, Query, Router

from freecell_site.api.shapes import Paging, Shape, many, one, paged, player_named
from players.models import Player as PlayerRow
from players.models.player import NAME_LENGTH

router = Router(tags=["Players"])

Name = Annotated[str, Path(max_length=NAME_LENGTH, description="In any letter case.")]


class Player(Shape):
    name: str
    points: int
    """All the championship points earned."""
    rating: int
    """The points, capped at the top of the rank."""
    rank: str
    """Beginner, Intermediate, Advanced, Expert, Master or Grandmaster."""
    position: str | None
    """The best held now: group lieutenant, group lead, sector lieutenant or sector lead."""
    games_held: int
    wins: dict[str, int]
    """Different games won with at most 1, 2, 3 and 4 cells, by that number."""
    gold: bool
    bio: str | None
    joined_at: datetime
    active: bool
    """False for a banned or deleted account."""
    simulated: bool
    """True for demonstration data, which no person played."""

    @classmethod
    def of(cls, player: PlayerRow) -> Self:
        return cls(
            name=player.username,
            points=player.points,
            rating=player.rating,
            rank=player.get_rank_display(),
            position=player.get_position_display() if player.position else None,
            games_held=player.games_held,
            wins={cells: getattr(player, f"wins_{cells}") for cells in "1234"},
            gold=player.is_gold,
            bio=player.bio if player.bio and player.is_active else None,
            joined_at=player.date_joined,
            active=player.is_active,
            simulated=player.is_simulated,
        )


@router.get("/players", response=many(Player))
def list_players(
    request: HttpRequest,
    paging: Query[Paging],
    q: Annotated[str, Query(max_length=NAME_LENGTH, description="Any part of a name.")] = "",
) -> Any:
    """Active players, oldest account first."""
    players = PlayerRow.objects.filter(is_active=True).order_by("pk")
    return paged(
        request, paging, players.filter(username__icontains=q) if q else players, Player.of
    )


@router.get("/players/{name}", response=one(Player))
def get_player(request: HttpRequest, name: Name) -> Player:
    """One player and their championship standing."""
    return Player.of(player_named(name))
