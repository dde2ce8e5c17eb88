"""The language of a request: the account's choice, else the cookie's, else the browser's own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.cache import patch_vary_headers

from common import zones
from players.identity import viewer_of
from players.models import Player

View = TypeVar("View", bound=Callable[..., Any])

# For moderators, programs and other sites.
ALWAYS_ENGLISH = (
    *("/admin/", "/api/", "/previews/"),
    *("/healthz", "/robots.txt", "/sitemap.xml", "/favicon.ico"),
)
COOKIE_SECONDS = 365 * 24 * 3600


def reads_no_account(view: View) -> View:
    """For a view that saves the queries for a login. The cookie then gives the language."""
    view.reads_no_account = True  # type: ignore[attr-defined]
    return view


def of(request: HttpRequest) -> str:
    """As far as it can be told without the account."""
    if request.path.startswith(ALWAYS_ENGLISH):
        return settings.LANGUAGE_CODE
    return translation.get_language_from_request(request)


class LanguageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        before = of(request)
        with translation.override(before):
            response = self.get_response(request)
            language = translation.get_language()
        # A view that names its own language doesn't depend on the reader's.
        if request.path.startswith(ALWAYS_ENGLISH) or "Content-Language" in response:
            return response
        if language != before:
            remember(response, language)
        response["Content-Language"] = language
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *arguments: Any) -> None:
        if request.path.startswith(ALWAYS_ENGLISH) or getattr(view, "reads_no_account", False):
            return
        if request.method == "POST" and getattr(view, "is_idempotent", False):
            return  # Reading the session would end it under a repeated form.
        if settings.SESSION_COOKIE_NAME in request.COOKIES and (player := viewer_of(request)):
            follow_account(player)
            if request.method == "GET" and "HX-Request" not in request.headers:
                note_browser(request, player)


def follow_account(player: Player) -> None:
    if is_offered(player.language):
        translation.activate(player.language)


def note_browser(request: HttpRequest, player: Player) -> None:
    zone = zones.find(request.COOKIES.get(zones.COOKIE, ""))
    seen = {
        "browser_language": player.browser_language
        if player.language
        else translation.get_language(),
        "time_zone": str(zone or player.time_zone),
    }
    if any(getattr(player, name) != value for name, value in seen.items()):
        # A page must still be served while the database can't be written.
        with suppress(DatabaseError):
            Player.objects.filter(pk=player.pk, deleted_at=None).update(**seen)


def logged_in(request: HttpRequest, player: Player) -> None:
    """A guest's choice passes to an account that has none."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if not player.language and is_offered(chosen):
        choose(player, chosen)
    follow_account(player)
    note_browser(request, player)


def choose(player: Player, language: str) -> None:
    player.language = language
    Player.objects.filter(pk=player.pk, deleted_at=None).update(language=language)


def is_offered(language: str) -> bool:
    return language in dict(settings.LANGUAGES)


def remember(response: HttpResponse, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=COOKIE_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


@contextmanager
def writing_to(player: Player) -> Iterator[None]:
    """Their language and time zone, for what is written outside a request of theirs."""
    known = filter(is_offered, (player.language, player.browser_language))
    with (
        translation.override(next(known, settings.LANGUAGE_CODE)),
        timezone.override(zones.find(player.time_zone)),
    ):
        yield
