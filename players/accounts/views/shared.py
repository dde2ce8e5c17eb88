"""What the account pages have in common."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from freecell_site.support.throttle import Throttled

FORM_METHODS = ("GET", "HEAD", "POST")
NEXT_LENGTH = 1000


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def next_page(request: HttpRequest) -> str:
    """Where `next` asks to go afterwards, if that is a page of this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    is_ours = (
        len(url) <= NEXT_LENGTH
        and url.isprintable()
        and url_has_allowed_host_and_scheme(url, {request.get_host()}, request.is_secure())
    )
    return url if is_ours else ""


def refuse(
    request: HttpRequest, refusal: Throttled, template: str, context: dict[str, Any]
) -> HttpResponse:
    """The form again, with what was typed and the wait."""
    return refusal.mark(render(request, template, {**context, "problem": refusal}))
