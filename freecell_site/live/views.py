"""The web processes' share of live pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.live import parts
from common.pages import LAST_ID, whole_number
from freecell_site.live import alerts
from players import presence
from players.identity import viewer_of
from players.language import reads_no_account


@reads_no_account
@require_safe
def no_stream(request: HttpRequest) -> HttpResponse:
    """No proxy has sent this to the `live` process. A 204 ends the stream, and the page polls."""
    return parts.unchanged()


@require_safe
@never_cache
def alerts_part(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    if viewer is None or request.GET.get("player") != str(viewer.pk):
        return HttpResponse('<div id="alerts"></div>')  # The page's login has ended.
    presence.note(viewer.pk)
    table_id = whole_number(request.GET.get("table", ""), 1, LAST_ID)
    context = alerts.context(request, viewer, table_id, catch_up=True)
    if parts.is_unchanged(request, context["version"]):
        return parts.unchanged()
    return render(request, "_alerts.html", context | {"swaps_bell": True})
