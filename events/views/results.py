"""After the end: every player's line on every deal, beside the best."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.pages import page_of
from events import selectors
from events.models import Deal, Opening, Status
from events.views.access import check_number, event_or_404
from games import selectors as games
from games.board.replay import replay_context
from games.services import plays
from players.identity import viewer_of
from players.models import Player


@require_safe
@cache_control(private=True)
def deal(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """The line of the player named by `?player=`, or else the viewer's own."""
    event, viewer = event_or_404(request, pk), viewer_of(request)
    check_number(event, number)
    if event.status != Status.FINISHED:
        return redirect(event)
    deal = get_object_or_404(Deal, event=event, number=number)
    deal.event = event
    ranked = selectors.results_on(deal).select_related("entry__player")
    best = ranked.first()
    name = request.GET.get("player") or (viewer.username if viewer else "")
    openings = deal.openings.filter(entry__is_removed=False).select_related("entry__player")
    chosen = openings.filter(entry__player__in=Player.objects.named(name)).first()
    shown = [each for each in (best, None if chosen == best else chosen) if each]
    context = {
        "event": event,
        "number": number,
        "page": page_of(request, ranked),
        "best": best,
        "chosen": chosen,
        "lines": list(filter(None, (_line(each, viewer) for each in shown))),
        "position": plays.dealt(event.kind, event.variant, deck=deal.deck).start_position,
    }
    return render(request, "events/deal.html", context)


@require_safe
@cache_control(private=True)
def player(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    event = event_or_404(request, pk)
    if event.status != Status.FINISHED:
        return redirect(event)
    entry = selectors.entrants(event).filter(player__in=Player.objects.named(name)).first()
    if entry is None:
        raise Http404(_("That player wasn't in this event."))
    best = selectors.best_on_each_deal(event)
    rows = [(*tile, best.get(tile.number)) for tile in selectors.grid(event, entry)]
    return render(request, "events/player.html", {"event": event, "entry": entry, "rows": rows})


def _line(opening: Opening, viewer: Player | None) -> dict[str, Any] | None:
    """The win that counts, or else how far they got."""
    play = opening.win or selectors.games_of(opening).exclude(solution="").order_by("pk").last()
    if play is None:
        return None
    is_own = viewer is not None and play.player_id == viewer.pk
    may_open = is_own or games.is_shown_to(viewer, play)
    replay = replay_context(
        play.start_position,
        play.moves,
        title=opening.entry.player.username,
        source=f"replay:{play.pk}" if may_open else None,
        is_own=is_own,
        may_review=True,
    )
    return {**replay, "opening": opening, "play": play}
