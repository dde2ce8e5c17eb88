"""The end of a login: it is counted from the last visit, and a form sent after it is explained."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from common.live.topics import revoke_grants
from common.pages import referring_page

_RENEWED_ON = "renewed_on"


def renew(request: HttpRequest, **signal: Any) -> None:
    """Django saves a session that has changed with a new expiry. This changes it once a day."""
    today = timezone.now().date().isoformat()
    if request.session.get(_RENEWED_ON) != today:
        request.session[_RENEWED_ON] = today


def close_streams(user: Any, **signal: Any) -> None:
    """On logging out. Pages of their other logins get new grants."""
    if user:
        revoke_grants([user.pk])


class RenewSessionMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # Only a session that the view has read, so this adds no read and starts no session.
        if request.session.accessed and response.status_code < 400 and request.session.keys():
            renew(request)
        return response


class ExplainLoginMiddleware:
    """A form that ends at the login page wasn't acted on, and that page should say so."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.method != "POST" or response.status_code != 302:
            return response
        if not response["Location"].startswith(f"{reverse(settings.LOGIN_URL)}?next="):
            return response
        page = referring_page(request)
        if response["Location"] == page:
            return response  # A form on the login page itself has led back there.
        if page:
            # The form's own address may take only a POST.
            response["Location"] = reverse(settings.LOGIN_URL, query={"next": page})
        if not messages.get_messages(request):
            text = _("That wasn't done, because you aren't logged in. Log in, and try again.")
            messages.info(request, text)
        return response
