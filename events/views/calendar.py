import zlib
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.live.parts import Part, render_live
from common.pages import page_of
from events import selectors
from events.models import Status
from events.topics import CALENDAR
from players.identity import viewer_of

MOST_LISTED = 100
PAST_PER_PAGE = 20


@never_cache
@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    viewer, now = viewer_of(request), timezone.now()
    events = selectors.visible_to(viewer).select_related("host")
    ahead = list(selectors.not_over(events)[:MOST_LISTED])
    statuses = {event.pk: event.status_at(now) for event in ahead}

    def context() -> dict[str, Any]:
        page = page_of(request, selectors.past(events), PAST_PER_PAGE)
        rows = selectors.listed([*ahead, *page.rows], viewer)
        by_status: dict[str, list[selectors.Listed]] = {status: [] for status in Status}
        for row in rows:
            by_status[statuses.get(row.event.pk, Status.FINISHED)].append(row)
        return {**by_status, "page": page, "now": now}

    version = zlib.crc32(repr((statuses, [event.version for event in ahead])).encode())
    part = Part([CALENDAR], poll=15, recheck=60)
    return render_live(request, "events/calendar.html", part, version, context)
