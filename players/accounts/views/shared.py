"""What the account pages have in common."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from freecell_site.support.throttle import Throttled

NEXT_LENGTH = 1000
View = Callable[[HttpRequest], HttpResponse]


def form_page(view: View) -> View:
    """A page whose form may hold a password: never cached, and kept out of error reports."""
    view = require_http_methods(["GET", "HEAD", "POST"])(view)
    return never_cache(sensitive_post_parameters()(view))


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
