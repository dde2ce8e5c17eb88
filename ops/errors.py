"""Error pages. Those for a failure of ours get no request, and so can't ask the database."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import (
    BadRequest,
    RequestDataTooBig,
    SuspiciousOperation,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import Resolver404
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from common import resubmission
from common.formatting import grouped
from common.pages import text_response
from games.rules.text import MAX_BYTES
from ops import outages
from players import language
from sectors.forms import text_to_give_back

RETRY_SECONDS = 10
OVERLOAD_RETRY_SECONDS = 2
_TOKEN_LENGTH = 64
_OUTAGE_REASONS = {
    outages.DISK_FULL: gettext_lazy(
        "The server's disk is full just now. Please try again in a moment."
    ),
    outages.DATABASE_DOWN: gettext_lazy(
        "The database can't be reached just now. Please try again in a moment."
    ),
    outages.READ_ONLY: gettext_lazy(
        "The database can't be written just now. Please try again in a moment."
    ),
    outages.BUSY: gettext_lazy("The database is too busy just now. Please try again in a moment."),
    outages.DAMAGED: gettext_lazy(
        "The database is damaged just now. Please try again in a moment."
    ),
}


def _in_readers_language(handler: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For an error that the outer middleware can raise, before a language has been chosen."""

    @wraps(handler)
    def handle(request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponse:
        is_chosen = hasattr(request, "user")
        with translation.override(
            translation.get_language() if is_chosen else language.of(request)
        ):
            return handler(request, *arguments, **named)

    return handle


@_in_readers_language
def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django takes a session that it can't save for one that was deleted, and calls that a 400.
    if outage := outages.from_exception(exception):
        return _unavailable(request, outage)
    reason = _("The address or the form wasn't in a shape that the site can read.")
    if isinstance(exception, RequestDataTooBig):
        reason = " ".join([_("What you sent is too large."), _solution_limit()])
    elif isinstance(exception, TooManyFieldsSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        reason = ngettext(
            "What you sent is too large. A form can have at most {count} field.",
            "What you sent is too large. A form can have at most {count} fields.",
            most,
        ).format(count=grouped(most))
    elif isinstance(exception, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        reason = ngettext(
            "You can send at most {count} file at once. Send them in parts, or as one file.",
            "You can send at most {count} files at once. Send them in parts, or as one file.",
            most,
        ).format(count=grouped(most))
    elif type(exception) is BadRequest and str(exception):
        reason = str(exception)
    # The request may be unreadable, or name a host that isn't ours.
    return _page(request, 400, _("That request didn't make sense"), reason, personal=False)


def permission_denied(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = str(exception) or _("Your account may not do this.")
    return _page(request, 403, _("That isn't allowed"), reason)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if answer := resubmission.answer_to_stale_repeat(request):
        return answer
    pasted = _pasted(request)
    advice = _(
        "Nothing was changed. This happens after logging in or out in another tab, or when cookies "
        "are blocked."
    )
    # With a fresh token, another site's form would be one click from posting in the player's name.
    if "solution" in pasted and _is_from_our_own_page(request):
        pasted["resend_token"] = get_token(request)
    else:
        advice += " " + _("Go back, reload the page and try again.")
    return _page(request, 403, _("That form has gone stale"), advice, **pasted)


def page_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django's own are a list of routes, or name a model: "No Post matches the given query."
    reason = str(exception)
    if isinstance(exception, Resolver404) or not reason or reason.endswith("the given query."):
        reason = _("There is nothing at this address.")
    return _page(request, 404, _("No such page"), reason)


@_in_readers_language
def server_error(request: HttpRequest) -> HttpResponse:
    if outage := outages.from_exception(sys.exception()):
        return _unavailable(request, outage)
    reason = _("The fault is ours, and it has been logged.")
    return _failure(request, 500, _("Something went wrong"), reason)


def overloaded(environ: dict[str, Any]) -> HttpResponse:
    """For a request that is shed before Django has seen it. Only a person gets a whole page."""
    request = WSGIRequest(environ)
    with translation.override(language.of(request)):
        reason = _("The site is too busy just now. Please try again in a moment.")
        if "text/html" in request.headers.get("Accept", "") or request.path.startswith("/api/"):
            response = _failure(request, 503, _("Back shortly"), reason)
        else:
            response = text_response(reason, 503)
    response["Retry-After"] = OVERLOAD_RETRY_SECONDS
    return response


def _unavailable(request: HttpRequest, outage: outages.Outage) -> HttpResponse:
    response = _failure(request, 503, _("Back shortly"), str(_OUTAGE_REASONS[outage.summary]))
    response["Retry-After"] = RETRY_SECONDS
    return response


def _failure(request: HttpRequest, status: int, title: str, reason: str) -> HttpResponse:
    """A pasted solution comes back in a form that sends it again."""
    pasted = _pasted(request)
    if "solution" in pasted:
        token = request.POST.get("csrfmiddlewaretoken", "")
        pasted["resend_token"] = token if len(token) <= _TOKEN_LENGTH else ""
    return _page(request, status, title, reason, personal=False, **pasted)


def _pasted(request: HttpRequest) -> dict[str, Any]:
    """What the page says of a pasted solution: the solution, or the limit that it is over."""
    try:
        typed = request.POST.get("solution", "")
        solution = text_to_give_back(request.POST, request.FILES) or typed
    except RequestDataTooBig:
        return {"solution_limit": _solution_limit()}
    except (BadRequest, MultiPartParserError, SuspiciousOperation, OSError):
        return {}
    if len(solution.encode(errors="replace")) > MAX_BYTES:
        return {"solution_limit": _solution_limit()}
    return {"solution": solution} if solution else {}


def _solution_limit() -> str:
    return _("A solution can be at most {size} KB.").format(size=MAX_BYTES // 1024)


def _is_from_our_own_page(request: HttpRequest) -> bool:
    """Browsers set `Origin` on every POST, and no page can forge it."""
    return request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"


def _page(
    request: HttpRequest, status: int, title: str, reason: str, personal: bool = True, **more: Any
) -> HttpResponse:
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse({"detail": reason}, status=status)
    else:
        context = {"status": status, "title": title, "reason": reason, **more}
        page = render_to_string("ops/error.html", context, request if personal else None)
        response = HttpResponse(page, status=status)
    add_never_cache_headers(response)
    return response
