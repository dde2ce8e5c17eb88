from collections import defaultdict
from collections.abc import Iterator

import icalendar
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common import throttle
from common.pages import as_download
from common.spreadsheets import csv_response
from events import table
from events.models import Event, Opening, Status
from events.services.entering import REMINDER
from events.views.access import event_or_404

_SCORE = ("time_ms", "cells", "moves")


@never_cache
@require_safe
def calendar_file(request: HttpRequest, pk: int) -> HttpResponse:
    event = event_or_404(request, pk)
    url = request.build_absolute_uri(event.get_absolute_url())
    alarm = icalendar.Alarm()
    for name, value in {
        "action": "DISPLAY",
        "description": str(event),
        "trigger": -REMINDER,
    }.items():
        alarm.add(name, value)
    entry = icalendar.Event()
    for name, value in {
        "uid": f"event-{pk}@{request.get_host()}",
        "dtstamp": timezone.now(),
        "sequence": event.version,
        "dtstart": event.starts_at,
        "dtend": event.ends_at,
        "summary": str(event),
        "description": url,
        "url": url,
        "status": "CANCELLED" if event.cancelled_at else "CONFIRMED",
    }.items():
        entry.add(name, value)
    entry.add_component(alarm)
    calendar = icalendar.Calendar()
    calendar.add("prodid", f"-//{settings.FREECELL_SITE_NAME}//Events//EN")
    calendar.add("version", "2.0")
    calendar.add_component(entry)
    response = HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8")
    return as_download(response, f"freecell-event-{pk}.ics")


@never_cache
@require_safe
def standings(request: HttpRequest, pk: int) -> HttpResponseBase:
    event = event_or_404(request, pk)
    if event.status != Status.FINISHED:
        raise Http404(_("The standings can be downloaded once the event is over."))
    throttle.check(request, "csv")
    numbers = range(1, event.deal_count + 1)
    by_deal = (f"deal_{number}_{name}" for number in numbers for name in _SCORE)
    columns = ("place", "name", "wins", *_SCORE, *by_deal)
    return csv_response(f"event-{pk}", columns, _rows(event, numbers))


def _rows(event: Event, numbers: range) -> Iterator[list[object]]:
    scores: defaultdict[int, dict[int, list[object]]] = defaultdict(dict)
    openings = Opening.objects.filter(deal__event=event)
    for entry_id, number, *score in openings.values_list("entry", "deal__number", *_SCORE):
        scores[entry_id][number] = score
    for row in table.rows(event, Status.FINISHED):
        each_deal = (scores[row.entry_id].get(number, [None] * len(_SCORE)) for number in numbers)
        total = [row.place, row.username, row.wins, row.time_ms, row.cells, row.moves]
        yield total + [figure for score in each_deal for figure in score]
