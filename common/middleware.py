from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.utils import timezone
from django.utils.translation import gettext as _

# A key of the WSGI environment, which no header can set.
ARRIVED_AT = "freecell.arrived_at"


class RefuseNulMiddleware:
    """PostgreSQL raises on a NUL in a query, and no address of ours holds one."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        query = request.META.get("QUERY_STRING", "")
        if "\0" in request.path or "\0" in query or "%00" in query:
            raise BadRequest(_("The address holds a NUL character."))
        return self.get_response(request)


class ArrivalTimeMiddleware:
    """Notes when a request arrived, before anything that may wait for the database."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and not request.path.startswith("/api/"):
            # The form is read first. Otherwise a client could begin a request before a deadline,
            # and send its moves after.
            with suppress(UnreadablePostError):
                request.POST  # noqa: B018
        arrived_at(request)
        return self.get_response(request)


def arrived_at(request: HttpRequest) -> datetime:
    """The time by which a deadline judges this request."""
    moment: datetime = request.META.setdefault(ARRIVED_AT, timezone.now())
    return moment
