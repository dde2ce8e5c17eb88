"""Limits on how often anyone may do something.

A rate of 60 an hour allows 60 at once, and gives one back each minute (the generic cell rate
algorithm). The count is one conditional UPDATE, so every web process agrees without Redis.
"""

import math
from collections.abc import Callable
from datetime import datetime

from django.conf import settings
from django.db.models import F
from django.db.models.functions import Greatest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from common.addresses import client_address
from common.models import TokenBucket
from common.pages import text_response, wants_partial

SECOND = 1_000_000
# Each new account would otherwise get a full bucket for these actions.
ALWAYS_BY_ADDRESS = frozenset({"login", "signup", "reset"})
_REASONS = {
    "lockout": _("Too many wrong passwords for that name."),
    "login": _("Too many logins from this address."),
    "signup": _("Too many sign-ups from this address."),
    "reset": _("Too many password resets from this address."),
    "password": _("Too many tries of your password."),
    "verify_mail": _("Too many links have been sent to verify that address."),
    "comment": _("Too many comments."),
    "new_comment": _("Too many comments for a new account."),
    "team": _("Too many new teams."),
    "post": _("Too many posts."),
    "import": _("Too many imports."),
    "report": _("Too many reports."),
    "guest_game": _("Too many guests’ games from this address."),
    "hint": _("Too many hints."),
    "review": _("Too many reviews."),
    "puzzle": _("Too many tries at puzzles."),
    "check": _("Too many solutions to check."),
    "long_entry": _("Too many long lists of moves."),
    "deal_search": _("Too many games dealt in hard variants."),
    "table": _("Too many tables."),
    "event": _("Too many events made or changed."),
    "export": _("Too many downloads."),
    "csv": _("Too many downloads."),
    "preview": _("Too many preview images."),
}


class Throttled(Exception):
    """Its text is for the player: what there were too many of, and how long to wait."""

    def __init__(self, action: str, seconds: float) -> None:
        self.seconds = max(math.ceil(seconds), 1)
        reason = _REASONS.get(action, _("Too many requests."))
        super().__init__(f"{reason} {_please_wait(self.seconds)}")

    def mark(self, response: HttpResponse) -> HttpResponse:
        """Make a view's own response, such as its form with what was typed, the refusal."""
        response.status_code = 429
        response["Retry-After"] = str(self.seconds)
        return response

    def response(self, request: HttpRequest) -> HttpResponse:
        if wants_partial(request):
            return self.mark(text_response(self))
        return self.mark(render(request, "common/throttled.html", {"refusal": self}))


def check(request: HttpRequest, action: str) -> None:
    """Count one action, or raise `Throttled`. A transaction that rolls back uncounts it."""
    if request.user.is_authenticated and action not in ALWAYS_BY_ADDRESS:
        spend_as_player(action, request.user.pk)
    else:
        spend(action, client_address(request))


def spend_as_player(action: str, player_id: int) -> None:
    """As `check`, for a job that acts for a player."""
    spend(action, f"player {player_id}")


def spend(action: str, who: str) -> None:
    """As `check`, counted against any name."""
    count, seconds = settings.FREECELL_THROTTLE_RATES[action]
    if not settings.FREECELL_THROTTLES:
        return
    key, now, step = f"{action} {who}", _microseconds(timezone.now()), seconds * SECOND // count
    latest = now + step * (count - 1)
    with_room = TokenBucket.objects.filter(key=key, full_at__lte=latest)
    while not with_room.update(full_at=Greatest(F("full_at"), now) + step):
        bucket, is_first = TokenBucket.objects.get_or_create(
            key=key, defaults={"full_at": now + step}
        )
        if is_first:
            return
        if bucket.full_at > latest:
            raise Throttled(action, (bucket.full_at - latest) / SECOND)


def prune(now: datetime) -> None:
    """A full bucket can be deleted, so an address is stored only while it counts."""
    TokenBucket.objects.filter(full_at__lte=_microseconds(now)).delete()


class ThrottleMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return error.response(request) if isinstance(error, Throttled) else None


def _microseconds(when: datetime) -> int:
    return round(when.timestamp() * SECOND)


def _please_wait(seconds: int) -> str:
    if seconds > 7200:
        count = math.ceil(seconds / 3600)
        sentence = ngettext(
            "Please wait {count} hour and try again.",
            "Please wait {count} hours and try again.",
            count,
        )
    elif seconds > 90:
        count = math.ceil(seconds / 60)
        sentence = ngettext(
            "Please wait {count} minute and try again.",
            "Please wait {count} minutes and try again.",
            count,
        )
    else:
        count = seconds
        sentence = ngettext(
            "Please wait {count} second and try again.",
            "Please wait {count} seconds and try again.",
            count,
        )
    return sentence.format(count=count)
