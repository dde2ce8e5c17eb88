"""Verifying an address by a link, and the link that unsubscribes it."""

import hashlib
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from common import throttle
from players.identity import Owner
from players.locks import account_lock
from players.mail import letters, outbox
from players.models import Mailbox, OutgoingMail, Player

VERIFY, UNSUBSCRIBE = "verify-email", "unsubscribe"
VERIFY_WITHIN = timedelta(days=7)


def verified() -> QuerySet[Mailbox]:
    return Mailbox.objects.filter(address=F("player__email"), player__is_active=True)


def mailbox_of(player: Player) -> Mailbox | None:
    return verified().filter(player=player).first()


def request_verification(player: Player, site_url: str) -> bool:
    """Says whether a link is on its way. It may raise `Throttled`."""
    if not (settings.EMAIL_HOST and player.email) or mailbox_of(player):
        return False
    # By address too, or many accounts could be used to fill a stranger's inbox.
    for who in (f"player {player.pk}", _digest(player.email.lower())):
        throttle.spend("verify_mail", who)
    outbox.add(OutgoingMail.Kind.VERIFY, player.email, site_url, player)
    return True


def verification_message(owed: OutgoingMail) -> EmailMessage | None:
    player = owed.player
    if not (player and player.is_active and player.email == owed.address):
        return None
    context = {"name": player.username, "link": owed.site_url + path(VERIFY, player)}
    subject = _("Verify your address for {site}")
    return letters.compose(owed.address, subject, "players/mail/verify.txt", context)


def verify(player: Player, site_url: str) -> None:
    with account_lock(Owner(player)):
        values = {"address": player.email, "site_url": site_url}
        Mailbox.objects.update_or_create(player=player, defaults=values)


def choose_topics(player: Player, topics: list[str]) -> None:
    Mailbox.objects.filter(player=player).update(topics=topics)


def path(route: str, player: Player) -> str:
    """It works only while they keep their present address."""
    return reverse(route, args=[signing.dumps([player.pk, _digest(player.email)], salt=route)])


def player_for(route: str, token: str) -> Player | None:
    try:
        pk, digest = signing.loads(
            token, salt=route, max_age=VERIFY_WITHIN if route == VERIFY else None
        )
    except signing.BadSignature:
        return None
    player = Player.objects.filter(pk=pk, deleted_at=None).first()
    return player if player and _digest(player.email) == digest else None


def _digest(address: str) -> str:
    return hashlib.sha256(address.encode()).hexdigest()[:16]
