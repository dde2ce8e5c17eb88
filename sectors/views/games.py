"""A numbered deal's page."""

import zlib
from datetime import datetime
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common import caching
from common.formatting import grouped
from common.live.parts import Part, render_live
from games.board.replay import replay_context
from games.hints import questions
from games.lines.selectors import lines_on
from games.models import Origin
from games.practice import Practice
from games.rules.deals import CLASSIC, MAX_DEAL, Variant, numbered_deck
from games.rules.moves import read_moves
from games.rules.position import Position
from games.services import plays
from players.identity import known_owner, viewer_of
from players.models import Player
from sectors import famous
from sectors.models import Game, Post, Sector, Take
from sectors.rules import numbering
from sectors.selectors import best_scores, par_range, prospects, reposts, suggestions
from sectors.topics import sector_topic

HISTORY_LENGTH = 50
OWN_POSTS_SHOWN = 10
LINES_SHOWN = 8

# Built once, since building a queryset costs about as much as running it.
_GAMES = Game.objects.select_related("sector")
_HISTORY = Take.objects.order_by("-post_id").values_list(
    *("post_id", "points", "post__cells", "post__moves", "post__source", "post__created_at"),
    *("player__username", "player__is_simulated"),
)
# Ordered by id, SQLite would scan all of the player's posts to find those to one game.
_POSTS = Post.objects.order_by("-created_at").values_list(
    "id", "cells", "cells_used", "moves", "created_at", "voided_at", named=True
)


class PastRecord(NamedTuple):
    """A row of `_HISTORY`. It has all that the `link` filter needs of a player."""

    post_id: int
    points: int
    cells: int
    moves: int
    source: str
    created_at: datetime
    username: str
    is_simulated: bool


def check_deal(deal: int) -> None:
    if not 1 <= deal <= numbering.LAST_DEAL:
        raise Http404(
            _("Championship deals are numbered 1 to {last}.").format(
                last=grouped(numbering.LAST_DEAL)
            )
        )


def find_game(deal: int) -> tuple[Game, Sector | None]:
    """The game and its sector; or, if that isn't open, a stand-in and None."""
    check_deal(deal)
    found = list(_GAMES.filter(pk=deal))
    return (found[0], found[0].sector) if found else (Game.unopened(deal), None)


@require_safe
def game(request: HttpRequest, deal: int) -> HttpResponse:
    """Every numbered deal has this page. Only a deal of the championship has a record on it."""
    if not 1 <= deal <= MAX_DEAL:
        raise Http404(_("Deals are numbered 1 to {last}.").format(last=grouped(MAX_DEAL)))
    if deal > numbering.LAST_DEAL:
        return render(request, "sectors/deal.html", _any_deal(request, deal, is_public=True))
    game, sector = find_game(deal)
    version = sector.version if sector else "closed"

    def context() -> dict[str, Any]:
        return {
            **_any_deal(request, deal, is_public=game.moves_are_public),
            **_championship_deal(viewer_of(request), game, sector, version),
        }

    part = Part([sector_topic(game.sector_id)])
    return render_live(request, "sectors/game.html", part, version, context)


def _any_deal(request: HttpRequest, deal: int, *, is_public: bool) -> dict[str, Any]:
    """`is_public` says whether anyone may see the moves of its wins."""
    owner = known_owner(request)
    lines = list(lines_on(owner, deal)[: LINES_SHOWN + 1]) if owner else []
    wins = [line for line in lines if line.is_won]
    return {
        "deal": deal,
        "position": Position.dealt(numbered_deck(deal), CLASSIC),
        "is_public": is_public,
        "is_famous": deal in famous.DEALS,
        "played": best_scores.played(deal),
        "lines": lines[:LINES_SHOWN],
        "has_more_lines": len(lines) > LINES_SHOWN,
        "best_line": next((win for win in wins if win.origin < Origin.COPIED), None),
        "line_to_post": next((win for win in wins if win.origin <= Origin.PASTED), None),
    }


def _championship_deal(
    viewer: Player | None, game: Game, sector: Sector | None, version: object
) -> dict[str, Any]:
    prospect = prospects.of(viewer, game, sector)
    advice = prospect.why_unbeatable or prospect.target

    def record() -> dict[str, Any]:
        rows = _HISTORY.filter(game=game.pk)[:HISTORY_LENGTH] if game.record_id else ()
        # With one cell, so that the answer names any limit on the cells.
        practice = plays.dealt(Practice.kind, Variant(numbering.COLUMNS, 1), deal=game.pk)
        return {
            "game": game,
            "sector": sector,
            "takes": [PastRecord(*row) for row in rows],
            "advice": advice,
            "par_range": par_range.of(game) if sector else None,
            "help_refusal": questions.deal_refusal(practice),
        }

    own_posts = (
        list(_POSTS.filter(player=viewer.pk, game=game.pk)[:OWN_POSTS_SHOWN]) if viewer else []
    )
    counted_as_two = any(post.cells_used < post.cells for post in own_posts)
    return {
        "game": game,
        "sector": sector,
        "record": caching.render_cached(
            "sectors/_game_record.html",
            *(game.pk, version, zlib.crc32(advice.encode())),
            context=record,
        ),
        "prospect": prospect,
        "posted": best_scores.posted(game.pk) if game.record_id else [],
        "own_posts": own_posts,
        "may_post_again": viewer and counted_as_two and reposts.any_ready(viewer, game.pk),
        **(_perfect_game(game.record) if game.is_frozen and game.record else {}),
    }


def _perfect_game(record: Post) -> dict[str, Any]:
    return replay_context(
        record.start_position,
        read_moves(record.solution),
        title=_("The perfect game"),
        download_url=reverse("post_download", args=[record.pk]),
    )


@require_safe
def next_game(request: HttpRequest) -> HttpResponse:
    """Straight to the board of a game worth trying: one that any win takes, if there is one."""
    found = suggestions.for_player(viewer_of(request))
    found.sort(key=lambda each: each.holder_id is not None)
    return redirect("game_play", found[0].deal) if found else redirect("championship")


@require_safe
def famous_deals(request: HttpRequest) -> HttpResponse:
    stories = [
        (story, Position.dealt(numbered_deck(story.deals[0]), CLASSIC)) for story in famous.STORIES
    ]
    return render(request, "sectors/famous.html", {"stories": stories})
