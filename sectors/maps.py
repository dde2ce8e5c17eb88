"""A sector's 10×10 map, and the order of those who contend for a sector or a group."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils.safestring import SafeString

from freecell_site.support.prepared import prepared
from freecell_site.support.words import score_words
from players.models import Player
from sectors import numbering, order
from sectors.models import Game

TILE_FIELDS = ("holder", "cells", "moves", "par_cells", "par_moves")


class Tile(NamedTuple):
    """A hundred of these are too slow as template loops, so they are put together here."""

    holder_id: int | None
    plain: str
    own: str


class Contender(NamedTuple):
    player: Player
    standing: order.Contender


@prepared
def _games_of(sector: int) -> QuerySet[Game]:
    games = Game.objects.filter(sector=sector).order_by("pk")
    return games.only("held_from", *TILE_FIELDS).annotate(holder_name=F("holder__username"))


def games_in(sector: int) -> list[Game]:
    """Each with `holder_name`. Those of a sector that isn't open are stand-ins."""
    return _games_of(sector) or [*map(Game.unopened, numbering.deals_of_sector(sector))]


def tile(game: Game) -> Tile:
    words, inside, looks = f"Game {game.pk}: nobody holds it", "", "tile"
    if game.cells and game.moves:
        holder = escape(getattr(game, "holder_name", "held"))
        words = f"Game {game.pk}: {holder}, {score_words(game.cells, game.moves)}"
        inside = f"<b>{game.cells}<span>·{game.moves}</span></b>"
        looks += f" c{game.cells}"
    if game.is_frozen:
        words += ", perfect and frozen"
        inside += "<i>perfect</i>"
        looks += " frozen"
    elif game.par:
        distance = game.distance_from_par
        words += f". Par is {score_words(*game.par)}{f', so it is {distance}' if distance else ''}"
        short = (
            f"+{distance.removesuffix(' over par')}" if distance else "par {}·{}".format(*game.par)
        )
        inside += f"<i>{short}</i>"
    number = (
        f"<small><span>{game.pk // 100 or ''}</span>{game.pk % 100:0{1 + (game.pk > 99)}}</small>"
    )
    rest = f'href="/games/{game.pk}/" title="{words}" aria-label="{words}">{number}{inside}</a>'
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


def with_players(ranked: Sequence[order.Contender]) -> list[Contender]:
    players = Player.objects.only(*Player.LINK_FIELDS).in_bulk([c.player_id for c in ranked])
    return [Contender(players[contender.player_id], contender) for contender in ranked]
