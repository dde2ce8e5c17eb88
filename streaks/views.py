"""The streak lists, and the table at which streak games are played."""

from django.conf import settings
from django.contrib import messages
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common import throttle
from common.pages import page_of, render_page, require_get_or_post
from games.board.context import board_context
from games.board.refusals import NOT_YOURS, explain_not_found
from games.board.sync import answer_moves
from games.models import Play
from games.rules.deals import CELL_COUNTS, CLASSIC, COLUMN_COUNTS, Variant
from games.services import pools
from players import circles
from players.identity import Owner, known_owner, owner_of, viewer_of
from streaks import selectors, services
from streaks.models import StreakGame

LIST_LENGTH = 25


@require_safe
def lists(request: HttpRequest, variant: Variant = CLASSIC) -> HttpResponse:
    owner = known_owner(request)
    records = selectors.records_of(owner)
    waiting = {game.variant: game for game in selectors.open_games(owner)}
    picker = [
        [
            (size := Variant(columns, cells), size in waiting, (columns, cells) in records)
            for cells in CELL_COUNTS
        ]
        for columns in COLUMN_COUNTS
    ]
    circle = circles.asked(request)
    current, best = (
        page_of(
            request, ranked.filter(circles.among(circle)).annotate(length=F(field)), LIST_LENGTH
        )
        for ranked, field in (
            (selectors.current_streaks(variant), "current"),
            (selectors.best_streaks(variant), "best"),
        )
    )
    context = selectors.statistics(records, variant) | {
        "picker": picker,
        "circle": circle,
        "classic": CLASSIC,
        "slug": f"{variant.columns}x{variant.cells}",
        "waiting": waiting.get(variant),
        "is_risky": variant not in waiting and not pools.can_guarantee(variant),
        "current": current,
        "best": best,
        "page": best,  # Whoever has a current streak has a best one, so this list is the longer.
        "idle_days": settings.FREECELL_STREAK_IDLE_DAYS,
    }
    return render(request, "streaks/lists.html", context)


@require_get_or_post
def start(request: HttpRequest, variant: Variant) -> HttpResponse:
    """Only a POST deals a game, since a dealt game has to be won or lost."""
    size = {"columns": variant.columns, "cells": variant.cells}
    if game := selectors.open_games(known_owner(request)).filter(**size).first():
        return redirect(game)
    if request.method != "POST":
        return redirect("streaks", variant)
    throttle.check(request, "write" if viewer_of(request) else "guest_game")
    if not pools.can_guarantee(variant):
        throttle.check(request, "deal_search")
    return redirect(services.open_game(owner_of(request), variant))


@never_cache
@require_safe
def play_page(request: HttpRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(StreakGame.objects.select_related("play"), pk=pk)
    owner = known_owner(request)
    if not game.play.belongs_to(owner):
        messages.info(request, _not_yours(game, owner))
        return redirect("streaks", game.variant)
    context = board_context(
        request,
        game.play,
        moves_url=reverse("streak-moves", args=[pk]),
    )
    context |= selectors.statistics(selectors.records_of(owner), game.variant) | {"game": game}
    return render_page(request, "streaks/game.html", context, partial="side")


@require_POST
@explain_not_found
def moves(request: HttpRequest, pk: int) -> HttpResponse:
    return answer_moves(request, _own_play(request, pk))


@require_POST
def give_up(request: HttpRequest, pk: int) -> HttpResponse:
    services.give_up(_own_play(request, pk))
    return redirect("streak-game", pk)


def _own_play(request: HttpRequest, pk: int) -> Play:
    games = selectors.games_of(known_owner(request)).select_related("play")
    if game := games.filter(pk=pk).first():
        return game.play
    raise Http404(NOT_YOURS)


def _not_yours(game: StreakGame, owner: Owner | None) -> str:
    if game.player_id is None and owner and owner.player:
        return _(
            "That game was a guest's. Your account has its own streaks, which are as you left them."
        )
    return _("That streak game isn't yours. Log in if it should be, or start your own.")
