"""Display and play preferences. A player's choices are in the account, a guest's in cookies."""

from dataclasses import asdict, dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from players.identity import viewer_of
from players.models import Player

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

COOKIE_SECONDS = 365 * 24 * 3600
# Kept beside the preferences, in a cookie and in the account, though the form doesn't set it.
LESSON_OFFERED = "lesson_offered"


@dataclass(frozen=True)
class Preferences:
    autoplay: bool = True
    four_colour: bool = False
    timer: bool = True
    theme: str = "auto"
    speed: str = "normal"
    notation: str = "auto"
    felt: str = "green"
    large_print: bool = False
    local_indexes: bool = False
    one_tap: bool = False
    left_handed: bool = False
    sounds: bool = False

    CHOICES: ClassVar[dict[str, dict[str, "StrOrPromise"]]] = {
        "theme": {"auto": _("As the device"), "light": _("Light"), "dark": _("Dark")},
        "speed": {
            "slow": _("Slow"),
            "normal": _("Normal"),
            "fast": _("Fast"),
            "off": pgettext_lazy("animation", "None"),
        },
        "notation": {"auto": _("With a mouse"), "shown": _("Always"), "hidden": _("Never")},
        "felt": {"green": _("Green"), "blue": _("Blue"), "contrast": _("High contrast")},
    }


def of(request: HttpRequest | None) -> Preferences:
    """The account's choices, else the browser's, else the defaults."""
    cookies = getattr(request, "COOKIES", {})
    stored: dict[str, Any] = {
        name: {"on": True, "off": False}.get(cookies[name]) for name in _SWITCHES & set(cookies)
    }
    stored |= {name: cookies[name] for name in Preferences.CHOICES if name in cookies}
    stored |= getattr(getattr(request, "user", None), "preferences", {})
    return Preferences(**{name: value for name, value in stored.items() if _is_valid(name, value)})


def from_form(data: QueryDict) -> Preferences:
    """Raises `ValueError` for a choice that isn't on offer. One left out is the default."""
    chosen: dict[str, Any] = {name: name in data for name in _SWITCHES}
    for name, choices in Preferences.CHOICES.items():
        chosen[name] = data.get(name, getattr(Preferences, name))
        if chosen[name] not in choices:
            # Translators: The name and the choices are a form's own codes, which stay English.
            rule = _("The {name} must be one of {choices}.")
            raise ValueError(rule.format(name=name, choices=", ".join(choices)))
    return Preferences(**chosen)


def save(request: HttpRequest, response: HttpResponse, chosen: Preferences) -> None:
    if player := viewer_of(request):
        _add_to_account(player, asdict(chosen))
        return
    for name, value in asdict(chosen).items():
        _set_cookie(response, name, {True: "on", False: "off"}.get(value, value))


def was_offered_lesson(request: HttpRequest) -> bool:
    player = viewer_of(request)
    return LESSON_OFFERED in request.COOKIES or bool(
        player and player.preferences.get(LESSON_OFFERED)
    )


def save_lesson_offered(request: HttpRequest, response: HttpResponse) -> None:
    _set_cookie(response, LESSON_OFFERED, "on")
    if (player := viewer_of(request)) and not player.preferences.get(LESSON_OFFERED):
        _add_to_account(player, {LESSON_OFFERED: True})


def adopt(request: HttpRequest, player: Player) -> None:
    """On logging in, the browser's choices pass to an account that has none of its own."""
    chosen = of(request)
    has_own = player.preferences.keys() - {LESSON_OFFERED}
    added = {} if has_own or chosen == Preferences() else asdict(chosen)
    if LESSON_OFFERED in request.COOKIES and LESSON_OFFERED not in player.preferences:
        added[LESSON_OFFERED] = True
    if added:
        _add_to_account(player, added)


def _add_to_account(player: Player, added: dict[str, Any]) -> None:
    account = Player.objects.filter(pk=player.pk, deleted_at=None)
    account.update(preferences=player.preferences | added)


def _set_cookie(response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        max_age=COOKIE_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _is_valid(name: str, value: object) -> bool:
    if name in _SWITCHES:
        return isinstance(value, bool)
    return isinstance(value, str) and value in Preferences.CHOICES.get(name, ())


_SWITCHES = {field.name for field in fields(Preferences) if field.type is bool}
