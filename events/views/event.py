"""An event's page, and joining and leaving it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common import throttle
from common.live.parts import Part, render_live
from common.pages import page_from
from events import selectors, table
from events.models import Status
from events.services import entering
from events.services.errors import Refused
from events.topics import event_topic
from events.views.access import event_or_404, own_entry
from players.identity import player_of, viewer_of

ROWS_PER_PAGE = 25
STANDINGS_PACE_SECONDS = 0.5
# Before the start every player may have the page open, and each who joins changes it for them all.
FETCHES_PER_SECOND = 50


@never_cache
@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    event, now = event_or_404(request, pk), timezone.now()
    status, entry, viewer = event.status_at(now), own_entry(request, event), viewer_of(request)
    rows = table.rows(event, status)

    def context() -> dict[str, Any]:
        mine = entry if entry and not entry.is_removed else None
        tiles = selectors.grid(event, mine if status != Status.UPCOMING else None)
        shown = page_from(request, lambda start, stop: rows[start:stop], ROWS_PER_PAGE)
        own_row = next((row for row in rows if mine and row.entry_id == mine.pk), None)
        return {
            "event": event,
            "status": status,
            "now": now,
            "entry": entry,
            "mine": mine,
            "is_host": selectors.may_manage(event, viewer),
            "may_play": bool(viewer and viewer.may_compete and not (entry and entry.is_removed)),
            "tiles": tiles,
            "has_opened": any(tile.opening for tile in tiles),
            "next": selectors.next_to_play(tiles),
            "players": len(rows),
            "has_standings": table.has_standings(event, status),
            "page": shown,
            "own_row": own_row,
            "podium": [row for row in rows[:3] if row.place] if status == Status.FINISHED else [],
            "link": request.build_absolute_uri(event.get_absolute_url()),
        }

    is_running = status == Status.RUNNING
    pace = STANDINGS_PACE_SECONDS if is_running else 1 + len(rows) / FETCHES_PER_SECOND
    part = Part([event_topic(event.pk)], pace=pace, poll=2 if is_running else 5 + pace)
    version = f"{event.version}-{status}-{entry and entry.finished_at}"
    return render_live(request, "events/event.html", part, version, context)


@require_POST
@login_required
def join(request: HttpRequest, pk: int) -> HttpResponse:
    event = event_or_404(request, pk)
    throttle.check(request, "write")
    try:
        entering.join(event, player_of(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(event)


@require_POST
@login_required
def leave(request: HttpRequest, pk: int) -> HttpResponse:
    event = event_or_404(request, pk)
    try:
        entering.leave(event, player_of(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(event)
