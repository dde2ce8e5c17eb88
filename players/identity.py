"""Who is asking: a player, or a guest known only by a token in their session."""

import secrets
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from common import resubmission
from players.models import NewGuest, Player

GUEST_KEY = "guest"
GUEST_TOKEN_LENGTH = 32


@dataclass(frozen=True)
class Owner:
    """Exactly one of the two is set."""

    player: Player | None = None
    guest: str = ""


def viewer_of(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else None


def player_of(request: HttpRequest) -> Player:
    """The player behind a view that requires a login."""
    player = viewer_of(request)
    if player is None:
        raise PermissionDenied(_("Log in first."))
    return player


def known_owner(request: HttpRequest) -> Owner | None:
    """None for a visitor who has started no game, so that mere reading makes no session."""
    if player := viewer_of(request):
        return Owner(player)
    guest = request.session.get(GUEST_KEY)
    return Owner(guest=guest) if guest else None


def owner_of(request: HttpRequest) -> Owner:
    """As `known_owner`, but a new visitor becomes a guest. Call it to start a game."""
    owner = known_owner(request)
    if owner is None:
        owner = Owner(guest=_new_guest_token(request))
        request.session[GUEST_KEY] = owner.guest
    if owner.guest:
        # The session is a guest's only key to their games, so it lasts as long as they do.
        request.session.set_expiry(settings.FREECELL_GUEST_GAME_DAYS * 24 * 3600)
    return owner


def prune(now: datetime) -> None:
    NewGuest.objects.filter(expires_at__lte=now).delete()


def _new_guest_token(request: HttpRequest) -> str:
    """A random token. A double click sends a form twice with no session, and both get the same."""
    token, page = secrets.token_hex(GUEST_TOKEN_LENGTH // 2), resubmission.page_digest(request)
    if page is None:
        return token
    now = timezone.now()
    prune(now)
    defaults = {"token": token, "expires_at": now + resubmission.KEPT_FOR}
    return NewGuest.objects.get_or_create(page=page, defaults=defaults)[0].token
