"""A sector's 10×10 map, and the order of those who contend for a sector or a group."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, NamedTuple

from django.db.models import F, QuerySet
from django.utils.safestring import SafeString

from freecell_site.support.prepared import prepared
from freecell_site.support.words import score_words
from sectors import numbering, order
from sectors.models import Game

TILE_FIELDS = ("holder", "cells", "moves", "par_cells", "par_moves")


class Tile(NamedTuple):
    """A hundred of these are too slow as template loops, so they are put together here."""

    holder_id: int | None
    plain: str
    own: str


class Contender(NamedTuple):
    """It has all that the `link` filter needs of a player."""

    username: str
    is_simulated: bool
    standing: order.Contender


def with_holders(games: QuerySet[Game]) -> QuerySet[Game]:
    """Each game gets what a tile and `named` need to know of its holder."""
    return games.annotate(
        holder_name=F("holder__username"), holder_is_simulated=F("holder__is_simulated")
    )


@prepared
def _games_of(sector: int) -> QuerySet[Game]:
    games = Game.objects.filter(sector=sector).order_by("pk")
    return with_holders(games.only("held_from", *TILE_FIELDS))


def games_in(sector: int) -> list[Game]:
    """With their holders. Those of a sector that isn't open are stand-ins."""
    return _games_of(sector) or [*map(Game.unopened, numbering.deals_of_sector(sector))]


def tile(game: Game) -> Tile:
    deal, cells, moves, par = game.deal, game.cells, game.moves, game.par
    words, inside, looks = f"Game {deal}: nobody holds it", "", "tile"
    if cells and moves:
        holder = escape(getattr(game, "holder_name", "held"))
        words = f"Game {deal}: {holder}, {score_words(cells, moves)}"
        inside = f"<b>{cells}<span>·{moves}</span></b>"
        looks += f" c{cells}"
    if game.is_frozen:
        words += ", perfect and frozen"
        inside += "<i>perfect</i>"
        looks += " frozen"
    elif par:
        distance = game.distance_from_par
        words += f". Par is {score_words(*par)}{f', so it is {distance}' if distance else ''}"
        short = f"+{distance.removesuffix(' over par')}" if distance else "par {}·{}".format(*par)
        inside += f"<i>{short}</i>"
    number = f"<span>{deal // 100}</span>{deal % 100:02}" if deal > 99 else f"<span></span>{deal}"
    inside = f"<small>{number}</small>{inside}"
    rest = f'href="/games/{deal}/" title="{words}" aria-label="{words}">{inside}</a>'
    return Tile(game.holder_id, f'<a class="{looks}" {rest}', f'<a class="{looks} own" {rest}')


def draw(rows: Iterable[tuple[str, Sequence[Tile]]], viewer_id: int | None) -> SafeString:
    """Each row is its heading's HTML and its tiles. The viewer's own games are marked."""
    return SafeString(
        "".join(
            heading
            + "".join(t.own if viewer_id and t.holder_id == viewer_id else t.plain for t in tiles)
            for heading, tiles in rows
        )
    )


def holdings(games: Iterable[Game]) -> list[order.Holding]:
    return [
        order.Holding(game.holder_id, game.cells, game.held_from)
        for game in games
        if game.holder_id and game.cells and game.held_from
    ]


def named(ranked: Iterable[order.Contender], games: Iterable[Any]) -> list[Contender]:
    """`games` are those that they hold, from `with_holders`."""
    held = {game.holder_id: game for game in games}
    return [
        Contender(held[c.player_id].holder_name, held[c.player_id].holder_is_simulated, c)
        for c in ranked
    ]
