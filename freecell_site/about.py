"""The about and privacy pages. Every period comes from the setting or constant that enforces it."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from games.hooks import HELP_REQUEST_RETENTION
from games.preferences import COOKIE_SECONDS
from imports.models import KEPT_FOR as IMPORTS_KEPT_FOR
from players import presence

# tests/js/oldest-browsers.test.js holds the styles and scripts to package.json's copy of these.
OLDEST_BROWSERS = {"safari": 16, "firefox": 121, "chrome": 111}
# As in static/js/board/outbox.js and static/js/app/device.js.
UNSENT_MOVES_DAYS = 30
GAMES_ON_DEVICE = 30


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    context = {"operators_text": settings.FREECELL_ABOUT_TEXT, "oldest": OLDEST_BROWSERS}
    return render(request, "about/about.html", context)


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    longest_rate = max(seconds for _, seconds in settings.FREECELL_THROTTLE_RATES.values())
    periods = {
        "guest_games": timedelta(days=settings.FREECELL_GUEST_GAME_DAYS),
        "notifications": timedelta(days=settings.FREECELL_NOTIFICATION_DAYS),
        "imports": IMPORTS_KEPT_FOR,
        "presence": presence.KEPT_FOR,
        "hints": HELP_REQUEST_RETENTION,
        "addresses": timedelta(seconds=longest_rate),
        "wrong_passwords": settings.AXES_COOLOFF_TIME,
        "login": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        "csrf": timedelta(seconds=settings.CSRF_COOKIE_AGE),
        "preferences": timedelta(seconds=COOKIE_SECONDS),
        "unsent_moves": timedelta(days=UNSENT_MOVES_DAYS),
    }
    context = {
        "operators_text": settings.FREECELL_PRIVACY_TEXT,
        "games_on_device": GAMES_ON_DEVICE,
        "kept": {name: _in_words(period) for name, period in periods.items()},
    }
    return render(request, "about/privacy.html", context)


def _in_words(period: timedelta) -> str:
    """In the largest unit that states it exactly."""
    minutes = period // timedelta(minutes=1)
    if minutes % 60:
        return ngettext("%d minute", "%d minutes", minutes) % minutes
    if (hours := minutes // 60) % 24:
        return ngettext("%d hour", "%d hours", hours) % hours
    return ngettext("%d day", "%d days", period.days) % period.days
