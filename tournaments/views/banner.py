"""The banner by itself, for programs and for pages of earlier releases, which poll for it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from players.identity import viewer_of
from tournaments import selectors
from tournaments.services import deadlines


@require_safe
@never_cache
def banner(request: HttpRequest) -> HttpResponse:
    """An empty answer says that they have no seat any more."""
    viewer = viewer_of(request)
    if viewer and (seat := selectors.seat_status(viewer.pk)):
        deadlines.enforce(seat.table_id)
        if seat := selectors.seat_status(viewer.pk):
            now = timezone.now()
            context = {"seat": seat, "now": now, "alert": seat.alert(now)}
            return render(request, "tournaments/_banner.html", context)
    return HttpResponse(status=204)
