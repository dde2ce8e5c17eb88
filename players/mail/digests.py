"""Unread notifications by e-mail: only the kinds that a player chose, and at most once an hour."""

from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from common import batches
from players.mail import addresses, letters
from players.models import Mailbox, Notification, OutgoingMail

INTERVAL = timedelta(hours=1)
MOST_LISTED = 30


def add_due() -> None:
    """Owe a digest to everyone who may be due one."""
    awaiting = Notification.objects.filter(awaits_mail=True)
    subscribed = addresses.verified().exclude(topics=[])
    batches.update(awaiting.exclude(player__in=subscribed.values("pk")), awaits_mail=False)
    rested = Q(last_digest_at=None) | Q(last_digest_at__lte=timezone.now() - INTERVAL)
    due = subscribed.filter(rested, player__in=awaiting.values("player"))
    owed = OutgoingMail.objects.filter(kind=OutgoingMail.Kind.DIGEST).values("player")
    OutgoingMail.objects.bulk_create(
        [
            OutgoingMail(
                kind=OutgoingMail.Kind.DIGEST,
                player_id=box.pk,
                address=box.address,
                site_url=settings.FREECELL_PUBLIC_URL or box.site_url,
            )
            for box in due.exclude(player__in=owed)
        ],
        ignore_conflicts=True,
    )


def message(owed: OutgoingMail) -> EmailMessage | None:
    """None if they have since read it all on the site, or no longer want it."""
    assert owed.player
    player, mailbox = owed.player, addresses.mailbox_of(owed.player)
    if mailbox is None:
        return None
    unread = player.notifications.select_related("actor").order_by("-pk")[: player.unread]
    news = [
        each
        for each in unread
        # One with no link is a challenge that can no longer be answered.
        if each.awaits_mail and each.url and each.message.mail_topic in mailbox.topics
        if each.created_at <= owed.tried_at
    ]
    if not news:
        return None
    unsubscribe = owed.site_url + addresses.path(addresses.UNSUBSCRIBE, player)
    context = {
        "name": player.username,
        "site_url": owed.site_url,
        "news": news[:MOST_LISTED],
        "more": len(news) - MOST_LISTED,
        "choices": owed.site_url + reverse("mail-choices"),
        "unsubscribe": unsubscribe,
    }
    subject = _("While you were away from {site}")
    letter = letters.compose(mailbox.address, subject, "players/mail/digest.txt", context)
    # RFC 8058.
    letter.extra_headers["List-Unsubscribe"] = f"<{unsubscribe}>"
    letter.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return letter


def finish(owed: OutgoingMail, *, was_sent: bool) -> None:
    covered = Notification.objects.filter(player=owed.player_id, created_at__lte=owed.tried_at)
    batches.update(covered.filter(awaits_mail=True), awaits_mail=False)
    if was_sent:
        Mailbox.objects.filter(pk=owed.player_id).update(last_digest_at=timezone.now())
