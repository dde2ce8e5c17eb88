"""Giving a form that is sent twice the answer that it got the first time.

Most views can tell a repeat from the state of their data. Those that log in or out can't: a second
click makes the browser drop the first answer with its new cookies, and send the old ones. So their
redirect is kept for a moment with its cookies, for the browser that has the same CSRF cookie.
"""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac

from common.models import FormSubmission

KEPT_FOR = timedelta(seconds=30)
WAIT_SECONDS = 20
POLL_SECONDS = 0.05
_CLAIM = "freecell.form_submission"

View = Callable[..., HttpResponse]


def idempotent(view: View) -> View:
    """Put it first, so that a repeat is answered before anything reads the session."""

    @wraps(view)
    def once(request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponse:
        if _is_browser_form(request) and (answer := _claim_or_repeat(request)):
            return answer
        return view(request, *arguments, **named)

    once.is_idempotent = True  # type: ignore[attr-defined]
    return once


def answer_to_stale_repeat(request: HttpRequest) -> HttpResponse | None:
    """For a CSRF failure: the first click logged in, which changed the token under the page."""
    if not _is_browser_form(request):
        return None
    first = FormSubmission.objects.filter(
        browser=_digest("after", request.COOKIES[settings.CSRF_COOKIE_NAME]),
        fingerprint=_fingerprint(request),
        expires_at__gt=timezone.now(),
    ).first()
    return _repeat(first) if first else None


def page_digest(request: HttpRequest) -> str | None:
    """Identifies the copy of a page from which a browser sent this form. None if it isn't one.

    Django masks the CSRF token at random for each copy, so knowing the cookie isn't enough.
    """
    if not _is_browser_form(request):
        return None
    cookie, masked = request.COOKIES[settings.CSRF_COOKIE_NAME], request.POST["csrfmiddlewaretoken"]
    return _digest("page", cookie, str(masked)) if masked != cookie else None


def prune(now: datetime) -> None:
    FormSubmission.objects.filter(expires_at__lte=now).delete()


class RememberAnswerMiddleware:
    """It comes before the session's middleware, so as to see every cookie that is set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if claim := request.META.get(_CLAIM):
            _remember(claim, response)
        return response


def _remember(claim: FormSubmission, response: HttpResponse) -> None:
    if not isinstance(response, HttpResponseRedirect):
        claim.delete()  # The form was refused, so a repeat is handled as a new request.
        return
    claim.location = response.url
    claim.cookies = response.cookies.output(header="", sep="\n")
    claim.expires_at = timezone.now() + KEPT_FOR
    claim.save()
    if token := response.cookies.get(settings.CSRF_COOKIE_NAME):
        claim.browser = _digest("after", token.value)
        claim.save()


def _claim_or_repeat(request: HttpRequest) -> HttpResponse | None:
    """None if this is the first, or if the first is stuck."""
    browser = _digest("before", request.COOKIES[settings.CSRF_COOKIE_NAME])
    fingerprint, now = _fingerprint(request), timezone.now()
    prune(now)
    FormSubmission.objects.filter(browser=browser).exclude(fingerprint=fingerprint).delete()
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        first, is_new = FormSubmission.objects.get_or_create(
            browser=browser, defaults={"fingerprint": fingerprint, "expires_at": now + KEPT_FOR}
        )
        if is_new:
            request.META[_CLAIM] = first
        if is_new or first.fingerprint != fingerprint:
            return None
        if first.location:
            return _repeat(first)
        time.sleep(POLL_SECONDS)
    return None


def _repeat(first: FormSubmission) -> HttpResponse:
    response = HttpResponseRedirect(first.location)
    for cookie in first.cookies.splitlines():
        response.cookies.load(cookie)
    add_never_cache_headers(response)
    return response


def _is_browser_form(request: HttpRequest) -> bool:
    return "csrfmiddlewaretoken" in request.POST and settings.CSRF_COOKIE_NAME in request.COOKIES


def _fingerprint(request: HttpRequest) -> str:
    """The fields include the CSRF token, which isn't stored, so no password can be guessed."""
    return _digest(request.get_full_path(), request.POST.urlencode())


def _digest(*parts: str) -> str:
    return salted_hmac("resubmission", repr(parts), algorithm="sha256").hexdigest()
