"""The pages of a post, and of a player's posts and holdings."""

from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common import pages
from common.formatting import score_words
from games.board.replay import replay_context
from games.rules.moves import read_moves, write_solution
from players.identity import viewer_of
from players.models import Player
from sectors import selectors
from sectors.models import Post
from sectors.selectors import outcomes


def _find(post_id: int) -> Post:
    return get_object_or_404(Post.objects.select_related("player", "game"), pk=post_id)


@require_safe
def post(request: HttpRequest, post_id: int) -> HttpResponse:
    post, viewer = _find(post_id), viewer_of(request)
    context = {
        "post": post,
        "is_own": viewer == post.player,
        "outcome": outcomes.of(post),
        "how_made": outcomes.how_made(post),
    }
    if viewer == post.player:
        context["standing"] = outcomes.standing_after(post)
    if pages.wants_partial(request) and viewer == post.player:
        return render(request, "sectors/_standing.html", context)
    if selectors.may_see_moves(viewer, post):
        context |= _replay(post, is_own=viewer == post.player)
    return render(request, "sectors/post.html", context)


def _replay(post: Post, *, is_own: bool) -> dict[str, Any]:
    return replay_context(
        post.start_position,
        read_moves(post.solution),
        title=_("Deal {deal}, won by {player}").format(deal=post.game_id, player=post.player),
        source=f"post:{post.pk}" if is_own or post.moves_are_public else None,
        is_own=is_own,
        may_review=post.game.moves_are_public,
        download_url=reverse("post_download", args=[post.pk]),
    )


@require_safe
def download(request: HttpRequest, post_id: int) -> HttpResponse:
    post = _find(post_id)
    if not selectors.may_see_moves(viewer_of(request), post):
        raise PermissionDenied(
            _("The moves of a post are private until its game is frozen by proof.")
        )
    with translation.override(settings.LANGUAGE_CODE):  # Programs read the heading.
        score = score_words(post.cells_used, post.moves)
    title = f"Game {post.game_id}, won by {post.player} with {score}"
    text = write_solution(read_moves(post.solution), title)
    return pages.as_download(pages.text_response(text), f"game-{post.game_id}.txt")


@require_safe
def posts_of(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name))
    # Without joins, the rows of earlier pages are skipped in the index alone.
    posts = player.posts.prefetch_related("game", "take").defer("solution", "timings")
    is_own_and_gold = viewer_of(request) == player and player.is_gold
    context = {
        "player": player,
        "page": pages.page_of(request, posts.order_by("-pk")),
        "has_wins_to_post_again": is_own_and_gold
        and selectors.one_cell_wins_counted_as_two(player.pk).exists(),
    }
    return render(request, "sectors/posts.html", context)


@require_safe
def holdings_of(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name))
    context = {
        "player": player,
        "page": pages.page_of(request, player.holdings.order_by("pk"), 100),
    }
    return render(request, "sectors/holdings.html", context)
