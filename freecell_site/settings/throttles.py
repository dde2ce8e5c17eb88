"""Throttles and the lock-out."""

import re
from datetime import timedelta

from django.core.exceptions import ImproperlyConfigured

from freecell_site.settings import env

_PERIODS = {"minute": 60, "hour": 3600, "day": 86400}


def _rate(name: str, default: str) -> tuple[int, int]:
    value = env.text(name, default)
    match = re.fullmatch(r"([1-9][0-9]{0,5})/(minute|hour|day)", value)
    if not match:
        raise ImproperlyConfigured(
            f"{name} must be a count from 1 to 999999, a slash, and minute, hour or day "
            f"(such as {default}), not {value!r}."
        )
    return int(match[1]), _PERIODS[match[2]]


# How many proxies in front of the site append to X-Forwarded-For. With 0 it is ignored.
FREECELL_PROXY_COUNT = env.integer("FREECELL_PROXY_COUNT", 0, most=10)
# Off, for benchmarks, lifts every throttle and the lock-out.
FREECELL_THROTTLES = env.flag("FREECELL_THROTTLES", True)
# (count, seconds). Whatever a guest may do is sized for forty people behind one address.
FREECELL_THROTTLE_RATES = {
    "login": _rate("FREECELL_THROTTLE_LOGIN", "400/hour"),
    "signup": _rate("FREECELL_THROTTLE_SIGNUP", "100/hour"),
    "reset": _rate("FREECELL_THROTTLE_RESET", "60/hour"),
    "reset_mail": _rate("FREECELL_THROTTLE_RESET_MAIL", "3/hour"),
    "verify_mail": _rate("FREECELL_THROTTLE_VERIFY_MAIL", "3/hour"),
    "comment": _rate("FREECELL_THROTTLE_COMMENT", "120/hour"),
    "new_comment": _rate("FREECELL_THROTTLE_NEW_COMMENT", "12/hour"),
    "team": _rate("FREECELL_THROTTLE_TEAM", "5/day"),
    "team_join": _rate("FREECELL_THROTTLE_TEAM_JOIN", "40/hour"),
    "password": _rate("FREECELL_THROTTLE_PASSWORD", "20/hour"),
    "post": _rate("FREECELL_THROTTLE_POST", "600/hour"),
    "import": _rate("FREECELL_THROTTLE_IMPORT", "30/hour"),
    "report": _rate("FREECELL_THROTTLE_REPORT", "20/hour"),
    "guest_game": _rate("FREECELL_THROTTLE_GUEST_GAME", "1200/hour"),
    "hint": _rate("FREECELL_THROTTLE_HINT", "2000/hour"),
    "review": _rate("FREECELL_THROTTLE_REVIEW", "60/hour"),
    "puzzle": _rate("FREECELL_THROTTLE_PUZZLE", "2000/hour"),
    "check": _rate("FREECELL_THROTTLE_CHECK", "1200/hour"),
    "long_entry": _rate("FREECELL_THROTTLE_LONG_ENTRY", "20/minute"),
    "deal_search": _rate("FREECELL_THROTTLE_DEAL_SEARCH", "20/minute"),
    "goal_search": _rate("FREECELL_THROTTLE_GOAL_SEARCH", "60/minute"),
    "table": _rate("FREECELL_THROTTLE_TABLE", "120/hour"),
    "event": _rate("FREECELL_THROTTLE_EVENT", "20/hour"),
    "write": _rate("FREECELL_THROTTLE_WRITE", "600/hour"),
    "export": _rate("FREECELL_THROTTLE_EXPORT", "10/hour"),
    "preview": _rate("FREECELL_THROTTLE_PREVIEW", "60/minute"),
    "csv": _rate("FREECELL_THROTTLE_CSV", "200/hour"),
}

AXES_ENABLED = FREECELL_THROTTLES
# Wrong passwords for one name from one address, and the wait that they bring.
AXES_FAILURE_LIMIT = env.integer("FREECELL_LOCKOUT_FAILURES", 10, least=1)
AXES_COOLOFF_TIME = timedelta(minutes=env.integer("FREECELL_LOCKOUT_MINUTES", 10, least=1))
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "common.addresses.client_address"
AXES_USERNAME_CALLABLE = "players.accounts.lockout.name_tried"
AXES_LOCKOUT_CALLABLE = "players.accounts.lockout.locked_out"
AXES_RESET_ON_SUCCESS = True
# Otherwise each try during a lock-out would lengthen it, and the wait that we state be wrong.
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False
