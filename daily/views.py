"""The deal of the day: its ranking, its table and the archive."""

from datetime import date

from django.db.models import Count, F, Window
from django.db.models.functions import RowNumber
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common.pages import page_of, render_page
from daily import selectors, services
from daily.models import Daily, today
from games.board.context import board_context
from games.board.refusals import explain_not_found
from games.board.replay import practice_url
from games.board.sync import answer_attempt_moves
from games.practice import Practice
from games.services import attempts
from players import circles
from players.identity import known_owner

LEADERS_BESIDE_THE_BOARD = 5


@require_safe
def ranking(request: HttpRequest, day: date | None = None) -> HttpResponse:
    now = today()
    daily = Daily(day=now) if day in (None, now) else get_object_or_404(Daily, day=day)
    circle = circles.asked(request)
    ranked = selectors.daily_ranking(daily.day).filter(circles.among(circle, "play__player"))
    context = selectors.standing(daily, known_owner(request)) | {
        "circle": circle,
        "page": page_of(request, ranked),
        "position": services.dealt(daily).start_position if daily.day < now else None,
        "earlier": Daily.objects.filter(day__lt=daily.day).order_by("day").last(),
    }
    return render(request, "daily/ranking.html", context)


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Daily.objects.filter(day__lt=today()).order_by("-day"), 31)
    wins = selectors.ranked_wins([daily.day for daily in page.rows])
    place = Window(RowNumber(), partition_by=F("daily"), order_by=selectors.BY_SCORE)
    firsts = wins.annotate(place=place).filter(place=1).select_related("play__player")
    best = {win.daily_id: win for win in firsts}
    winners = dict(wins.values_list("daily").annotate(Count("play__player", distinct=True)))
    days = [(daily, best.get(daily.pk), winners.get(daily.pk, 0)) for daily in page.rows]
    return render(request, "daily/archive.html", {"page": page, "days": days})


@never_cache
@require_safe
def play_today(request: HttpRequest) -> HttpResponse:
    return redirect("daily-game", today())


@never_cache
@require_safe
def play_page(request: HttpRequest, day: date) -> HttpResponse:
    daily = services.deal_of(day) if day == today() else get_object_or_404(Daily, day=day)
    play, after = attempts.shown(request, services.dealt(daily))
    if daily.is_over and play.pk is None:
        return redirect(daily)
    leaders = list(selectors.daily_ranking(day)[:LEADERS_BESIDE_THE_BOARD])
    context = board_context(
        request,
        play,
        moves_url=f"{reverse('daily-moves', args=[day])}?after={after}",
        page_url=f"{request.path}?after={after}",
        record=(leaders[0].cells, leaders[0].moves) if leaders else None,
    )
    context |= selectors.standing(daily, known_owner(request)) | {"leaders": leaders}
    return render_page(request, "daily/game.html", context, partial="side")


@require_POST
@explain_not_found
def moves(request: HttpRequest, day: date) -> HttpResponse:
    daily = get_object_or_404(Daily, day=day)
    return answer_attempt_moves(request, services.dealt(daily))


@require_POST
def practise(request: HttpRequest, day: date) -> HttpResponse:
    daily = get_object_or_404(Daily, day=day)
    if not daily.is_over:
        raise Http404(_("Today's deal can be practised from tomorrow."))
    # The practice page finds a secret layout through a game that has it.
    play = attempts.played(request, services.dealt(daily, Practice.kind))
    return redirect(practice_url(play.variant, game=play.pk))
