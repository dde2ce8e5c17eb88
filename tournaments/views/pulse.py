"""The poll. Every racer and spectator sends it, so it is one query with no ORM.

Only a table that is still filling asks who is polling.
"""

import json
from bisect import bisect_right
from datetime import UTC, datetime
from typing import Any

from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from players.identity import viewer_of
from tournaments import deadlines, haste, seating
from tournaments.models import Status
from tournaments.selectors import LAG_MS

_LIVE_RACERS = """
    SELECT t.version, t.status, f.deadline, f.started_at, r.id, r.times, r.won_at
    FROM tournaments_table t
    LEFT JOIN tournaments_frame f ON f.table_id = t.id AND f.deadline IS NOT NULL
    LEFT JOIN tournaments_racer r ON r.frame_id = f.id
    WHERE t.id = %s
"""


@require_safe
@haste.in_turn()
def pulse(request: HttpRequest, table_id: int) -> HttpResponse:
    """The table's version, the server's clock, and each racer's cards home."""
    rows = _read(table_id)
    now = timezone.now().timestamp()
    if rows[0][1] == Status.OPEN:
        seating.attend(viewer_of(request))
    elif any(moment and _seconds(moment) <= now for row in rows for moment in (row[2], row[6])):
        # So the club keeps moving, and promptly, whatever state the queue is in.
        deadlines.settle(table_id)
        rows, now = _read(table_id), timezone.now().timestamp()
    cards = {
        racer_id: bisect_right(json.loads(times), (now - _seconds(started)) * 1000 - LAG_MS)
        for _, _, _, started, racer_id, times, _ in rows
        if started
    }
    body = json.dumps({"version": rows[0][0], "now": round(now * 1000), "cards": cards})
    return HttpResponse(body, "application/json", headers={"Cache-Control": "no-store"})


def _read(table_id: int) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(_LIVE_RACERS, [table_id])
        rows = cursor.fetchall()
    if not rows:
        raise Http404("There is no such table.")
    return rows


def _seconds(moment: datetime) -> float:
    # SQLite hands back UTC with no zone.
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
