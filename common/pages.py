"""Rendering a page or one of its fragments, and cutting long lists into pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from urllib.parse import urlsplit

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from common.formatting import grouped

MAX_PAGE = 10_000
LAST_ID = 2**63 - 1
NEXT_LENGTH = 1000
Row = TypeVar("Row")
Response = TypeVar("Response", bound=HttpResponseBase)


require_get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def wants_partial(request: HttpRequest) -> bool:
    """htmx wants a fragment. It also sends a history restore, which wants the whole page."""
    htmx = HtmxDetails(request)
    return bool(htmx) and not htmx.history_restore_request


def render_page(
    request: HttpRequest, template: str, context: dict[str, Any], *, partial: str
) -> HttpResponse:
    """The template, or just its named partial when htmx asks."""
    response = render(
        request, f"{template}#{partial}" if wants_partial(request) else template, context
    )
    patch_vary_headers(response, ["HX-Request"])
    return response


def text_response(text: object, status: int = 200) -> HttpResponse:
    """Our scripts show a refusal in this form to the player, as it is."""
    return HttpResponse(str(text), "text/plain; charset=utf-8", status)


def as_download(response: Response, filename: str) -> Response:
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def next_page(request: HttpRequest, otherwise: str = "") -> str:
    """Where `next`, or else `otherwise`, asks to go afterwards, if that is a page of this site."""
    return _if_ours(request, request.POST.get("next") or request.GET.get("next") or otherwise)


def referring_page(request: HttpRequest) -> str:
    """The path and query of the page of this site that the request came from, if there is one."""
    url = urlsplit(_if_ours(request, request.headers.get("Referer", "")))
    return _if_ours(request, url._replace(scheme="", netloc="").geturl())


def _if_ours(request: HttpRequest, url: str) -> str:
    is_ours = (
        len(url) <= NEXT_LENGTH
        and url.isprintable()
        and url_has_allowed_host_and_scheme(url, {request.get_host()}, request.is_secure())
    )
    return url if is_ours else ""


def whole_number(text: str, least: int, most: int) -> int | None:
    """A number from an address or a form, or None if it isn't one within the limits."""
    if text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most:
        return int(text)
    return None


@dataclass(frozen=True)
class Page(Generic[Row]):
    """Rendered by `common/_pager.html`. `offset` is how many rows came before."""

    rows: Sequence[Row]
    number: int
    offset: int
    has_next: bool


def page_of(request: HttpRequest, rows: QuerySet[Any, Row], size: int = 50) -> Page[Row]:
    """The page named by `?page=`, without counting the whole list."""
    return page_from(request, lambda start, stop: list(rows[start:stop]), size)


def page_from(request: HttpRequest, read: Callable[[int, int], list[Row]], size: int) -> Page[Row]:
    """As `page_of`, for a list that isn't one queryset. `read(start, stop)` gives a slice of it."""
    number = whole_number(request.GET.get("page", "1"), 1, MAX_PAGE)
    if number is None:
        raise Http404(_("Pages are numbered 1 to {last}.").format(last=grouped(MAX_PAGE)))
    offset = (number - 1) * size
    found = read(offset, offset + size + 1)
    return Page(found[:size], number, offset, len(found) > size)
