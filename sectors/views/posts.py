"""Pasting a solution, and the pages of posts."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from freecell_site.support import pages, throttle
from games.replay import practice_url, replay_context
from games.rules import score
from games.rules.deals import Variant, numbered_deck
from games.rules.moves import read_moves, write_solution
from games.rules.position import Position
from players.identity import player_of, viewer_of
from players.models import Player
from sectors import admission, numbering, outcomes, posting, selectors
from sectors.forms import SolutionForm
from sectors.models import Post
from sectors.views.games import find_game
from sectors.words import score_words


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest, deal: int) -> HttpResponse:
    game, sector = find_game(deal)
    player = player_of(request)
    sent = request.method == "POST"
    form = SolutionForm(deal, request.POST, request.FILES) if sent else SolutionForm(deal)
    refusal = admission.refusal(player, deal, sector, pasted=True)

    def page(error: object) -> HttpResponse:
        return render(request, "sectors/paste.html", {"game": game, "form": form, "error": error})

    if refusal or not sent:
        return page(refusal)
    try:
        throttle.check(request, "post")
        if not form.is_valid():
            return page(None)
        return _show(request, posting.post_win(player, deal, form.win, Post.Source.PASTED))
    except throttle.Throttled as wait:
        return wait.mark(page(wait))
    except posting.RefusedError as error:
        return page(error)


def _show(request: HttpRequest, posted: posting.Posted) -> HttpResponse:
    if posted.is_repeat:
        messages.info(request, "You had already posted these moves. A win is paid only once.")
    return redirect(posted.post)


def _find(post_id: int) -> Post:
    return get_object_or_404(Post.objects.select_related("player", "game"), pk=post_id)


@require_safe
def post(request: HttpRequest, post_id: int) -> HttpResponse:
    post, viewer = _find(post_id), viewer_of(request)
    context = {"post": post, "is_own": viewer == post.player, "outcome": outcomes.of(post)}
    if viewer == post.player:
        context["standing"] = outcomes.standing_after(post)
    if pages.is_swap(request) and viewer == post.player:
        return render(request, "sectors/_outcome.html#standing", context)
    if selectors.may_see_moves(viewer, post):
        context |= _replay(post)
    return render(request, "sectors/post.html", context)


def _replay(post: Post) -> dict[str, Any]:
    variant = Variant(numbering.COLUMNS, post.cells_used)
    return replay_context(
        Position.dealt(numbered_deck(post.game_id), variant),
        read_moves(post.solution),
        title=f"Game {post.game_id}, won by {post.player}",
        practise_url=practice_url(variant, deal=post.game_id),
        download_url=reverse("post_download", args=[post.pk]),
    )


@require_safe
def download(request: HttpRequest, post_id: int) -> HttpResponse:
    post = _find(post_id)
    if not selectors.may_see_moves(viewer_of(request), post):
        raise PermissionDenied("The moves of a post are private until its game is frozen by proof.")
    title = (
        f"Game {post.game_id}, won by {post.player} with {score_words(post.cells_used, post.moves)}"
    )
    return HttpResponse(
        write_solution(read_moves(post.solution), title),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="game-{post.game_id}.txt"'},
    )


@login_required
@require_POST
def post_again(request: HttpRequest, post_id: int) -> HttpResponse:
    """A one-cell win that counted as two, now that its player is Gold."""
    player = player_of(request)
    post = get_object_or_404(player.posts, pk=post_id)
    throttle.check(request, "post")
    win = score(post.game_id, post.solution)
    try:
        return _show(
            request, posting.post_win(player, post.game_id, win, post.source, post.timings)
        )
    except posting.RefusedError as error:
        messages.error(request, str(error))
        return redirect(post)


@require_safe
def posts_of(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name))
    posts = player.posts.select_related("game", "take").defer("solution", "timings").order_by("-pk")
    context = {"player": player, "page": pages.page_of(request, posts)}
    return render(request, "sectors/posts.html", context)


@require_safe
def holdings_of(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name))
    context = {
        "player": player,
        "page": pages.page_of(request, player.holdings.order_by("pk"), 100),
    }
    return render(request, "sectors/holdings.html", context)
