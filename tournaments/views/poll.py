"""What a table's page asks every two seconds while it has no stream. It is one query.

Only a table that is still filling loads the session, to see who is polling.
"""

from bisect import bisect_right

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common import sqlite_tuning
from players.identity import viewer_of
from players.language import reads_no_account
from tournaments import selectors
from tournaments.models import Status
from tournaments.services import deadlines, waiting


@reads_no_account
@require_safe
def poll(request: HttpRequest, table_id: int) -> HttpResponse:
    """The table's version, the server's clock, and each racer's cards home."""
    progress, now = catch_up(request, table_id), timezone.now()
    cards = {
        racer.pk: bisect_right(racer.times, (now - racer.started_at).total_seconds() * 1000)
        for racer in progress.racers
        if racer.started_at
    }
    body = {"version": progress.version, "now": round(now.timestamp() * 1000), "cards": cards}
    return JsonResponse(body, headers={"Cache-Control": "no-store"})


def catch_up(request: HttpRequest, table_id: int) -> selectors.TableProgress:
    """Do whatever is overdue at the table, so that it moves on even when the queue is down."""
    progress = _progress_or_404(table_id)
    if progress.status == Status.OPEN:
        waiting.note_presence(viewer_of(request))
    elif deadlines.any_due(progress, timezone.now()):
        deadlines.enforce(table_id)
        progress = _progress_or_404(table_id)
    return progress


@sqlite_tuning.serialize_requests()
def _progress_or_404(table_id: int) -> selectors.TableProgress:
    progress = selectors.table_progress(table_id)
    if progress is None:
        raise Http404(_("There is no such table."))
    return progress
