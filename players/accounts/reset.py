"""One-time links that set a new password, and sending them by e-mail."""

import hashlib
from contextlib import suppress
from copy import copy
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.mail import EmailMessage
from django.db.models import Q
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from common import throttle
from players.language import writing_to
from players.mail import letters, outbox
from players.models import OutgoingMail, Player

# An address may be shared, as by a family or a class. One message lists this many accounts.
ACCOUNTS_PER_MESSAGE = 50


class _Tokens(PasswordResetTokenGenerator):
    """A token is also invalidated by raising the player's `login_epoch`."""

    def make_token(self, user: Any) -> str:
        return super().make_token(_with_epoch(user))

    def check_token(self, user: Any, token: str | None) -> bool:
        return user is not None and super().check_token(_with_epoch(user), token)


def _with_epoch(player: Player) -> Player:
    """Django signs the e-mail address, so an unsaved copy carries the epoch there."""
    signed = copy(player)
    signed.email = f"{player.email}:{player.login_epoch}"
    return signed


tokens = _Tokens()


def one_time_path(player: Player) -> str:
    """Whoever holds this can take the account, until it is used, expires or the player logs in."""
    uid = urlsafe_base64_encode(str(player.pk).encode())
    return reverse("reset-confirm", args=[uid, tokens.make_token(player)])


def request_links(email: str, site_url: str) -> None:
    """It doesn't look the address up, so the caller can't tell whether an account has it."""
    with suppress(throttle.Throttled):
        throttle.spend("reset_mail", hashlib.sha256(email.lower().encode()).hexdigest()[:16])
        outbox.add(OutgoingMail.Kind.RESET, email, site_url)


def message(owed: OutgoingMail) -> EmailMessage | None:
    email = owed.address
    # Case is ignored in ASCII alone: to PostgreSQL a dotless ı is an i, in somebody else's domain.
    same = Q(email__iexact=email, email__regex=r"^[ -~]+$") if email.isascii() else Q(email=email)
    accounts = Player.objects.filter(same, is_active=True, is_simulated=False)
    found = list(accounts.order_by("pk")[:ACCOUNTS_PER_MESSAGE])
    if not found:
        return None
    context = {
        "links": [(player.username, owed.site_url + one_time_path(player)) for player in found],
        "hours": settings.PASSWORD_RESET_TIMEOUT // 3600,
    }
    with writing_to(found[0]):
        subject = _("Your {site} password")
        return letters.compose(found[0].email, subject, "players/mail/reset.txt", context)
