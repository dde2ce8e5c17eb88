"""Opening a deal, its board, and its moves."""

from datetime import datetime

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from common import sqlite_tuning
from common.middleware import arrived_at
from common.pages import render_page, require_get_or_post, wants_partial
from events import selectors
from events.models import Event, Opening, Status
from events.services import entering
from events.services.errors import Refused
from events.views.access import check_number, event_or_404
from games.board.context import board_context
from games.board.racing import answer_as_closed, answer_race_moves
from games.board.refusals import NOT_YOURS, explain_not_found
from games.board.sync import answer_attempt_moves
from games.models import Play
from games.services import attempts, plays
from players.cached_login import use_cached_login
from players.identity import player_of
from players.language import reads_no_account


@never_cache
@require_get_or_post
@login_required
def board(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """A POST opens the deal. Until then nothing here has its cards."""
    event = event_or_404(request, pk)
    check_number(event, number)
    if request.method == "POST":
        return _open(request, event, number)
    opening = _own_opening(request, pk, number)
    if wants_partial(request) and (opening is None or opening.entry.is_removed or event.is_over):
        return HttpResponse(status=204)
    if opening is None or opening.entry.is_removed:
        return redirect(event)
    if event.is_over:
        return redirect(reverse("event-deal", args=[pk, number]) + event.query)
    if opening.play:
        play, page_url = opening.play, request.path
        moves_url = reverse("event-moves", args=[play.pk])
    else:
        play, after = attempts.shown(request, _dealt(opening))
        page_url = f"{request.path}?after={after}"
        moves_url = f"{reverse('event-attempt', args=[pk, number])}?after={after}"
    to_beat = not opening.play and opening.cells and opening.moves
    context = board_context(
        request,
        play,
        moves_url=moves_url,
        page_url=page_url,
        record=(opening.cells or 0, opening.moves or 0) if to_beat else None,
        record_label=_("Your best"),
        timer=False,
    )
    tiles = selectors.grid(event, opening.entry)
    context |= {"event": event, "number": number, "tiles": tiles, "now": timezone.now()}
    return render_page(request, "events/play.html", context, partial="side")


@reads_no_account
@require_POST
@explain_not_found
def moves(request: HttpRequest, play_id: int) -> HttpResponse:
    use_cached_login(request)
    return answer_race_moves(request, play_id, is_late=_deadline(play_id) <= arrived_at(request))


@require_POST
@explain_not_found
def attempt_moves(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    opening = _own_opening(request, pk, number)
    if opening is None or opening.play_id:
        raise Http404(NOT_YOURS)
    is_running = opening.deal.event.status_at(arrived_at(request)) == Status.RUNNING
    if is_running and not opening.entry.is_removed:
        return answer_attempt_moves(request, _dealt(opening))
    play, _after = attempts.shown(request, _dealt(opening))
    play.player = player_of(request)
    return answer_as_closed(request, play)


def _open(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    try:
        # Every player opens a deal in the same second.
        with sqlite_tuning.serialize_requests(), sqlite_tuning.without_fsync():
            entering.open_deal(event, number, player_of(request), arrived_at(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(event)
    return redirect("event-play", event.pk, number)


def _own_opening(request: HttpRequest, pk: int, number: int) -> Opening | None:
    own = Opening.objects.filter(entry__event=pk, entry__player=request.user.pk or 0)
    return own.filter(deal__number=number).select_related("entry", "deal", "play").first()


def _dealt(opening: Opening) -> Play:
    event = opening.deal.event
    return plays.dealt(event.kind, event.variant, deck=opening.deal.deck)


def _deadline(play_id: int) -> datetime:
    """Cached, since it is fixed from the start. If the event is cancelled, its games are closed."""
    key = f"event-deadline:{play_id}"
    deadline: datetime | None = cache.get(key)
    if deadline is None:
        opening = Opening.objects.filter(play=play_id)
        deadline = opening.values_list("deal__event__ends_at", flat=True).first()
        if deadline is None:
            raise Http404(NOT_YOURS)
        cache.set(key, deadline)
    return deadline
