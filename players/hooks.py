"""How higher apps take part in the life of an account, and this app's own hooks."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import F, Min, Q
from django.http import HttpRequest

from common import batches, resubmission, throttle
from common.hooks import Maintenance, Registry
from common.live import topics
from players import identity, presence
from players.accounts import lockout
from players.mail import outbox
from players.models import (
    Block,
    Mailbox,
    Notification,
    OutgoingMail,
    PendingErasure,
    Player,
    Presence,
)

_SECRET_OR_INTERNAL = {
    "password",
    "login_epoch",
    "page_version",
    "stale_since",
    "unread",
    "may_have_club_seat",
}


class AccountHooks:
    def logged_in(self, request: HttpRequest, player: Player, guest: str, is_new: bool) -> None:
        """`guest` is the token under which this browser played until now, or is empty."""

    def export(self, player: Player) -> dict[str, Any]:
        """Named sections of all that is kept about them. Give a long one as a queryset."""
        return {}

    def erase(self, player: Player) -> None:
        """The account is being deleted, under every lock. Others' history must stay whole."""

    def erase_history(self, player: Player, until: float) -> bool:
        """Then, with no lock, remove what is too much for `erase`, with `common.batches`.

        It is called again until it says that it has finished.
        """
        return True


account_hooks = Registry(AccountHooks)


class PlayersAccountHooks(AccountHooks):
    def export(self, player: Player) -> dict[str, Any]:
        names = [
            field.name for field in Player._meta.fields if field.name not in _SECRET_OR_INTERNAL
        ]
        account = {name: getattr(player, name) for name in names} | {
            "rank": player.get_rank_display(),
            "best_rank": player.get_best_rank_display(),
            "position": player.get_position_display(),
        }
        follows = player.follows.order_by("pk")
        notifications = player.notifications.order_by("pk")
        return {
            "account": account,
            "last_seen": presence.last_seen(player.pk),
            "following": follows.values("created_at", name=F("followed__username")),
            "blocked": player.blocks.order_by("pk").values(
                "created_at", name=F("blocked__username")
            ),
            "mail": Mailbox.objects.filter(player=player).values(
                "address", "topics", "last_digest_at"
            ),
            "notifications": map(_exported, notifications.select_related("actor").iterator()),
        }

    def erase(self, player: Player) -> None:
        Presence.objects.filter(player=player).delete()
        Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
        Mailbox.objects.filter(player=player).delete()
        OutgoingMail.objects.filter(Q(player=player) | Q(address=player.email)).delete()
        topics.revoke_grants([player.pk])

    def erase_history(self, player: Player, until: float) -> bool:
        return batches.delete(player.notifications.all(), until=until)


class PlayersMaintenance(Maintenance):
    def pending_work(self) -> dict[str, datetime | None]:
        return {
            "deleted accounts": PendingErasure.objects.aggregate(at=Min("worked_at"))["at"],
            "mail": outbox.oldest_untried(),
        }

    def prune(self, now: datetime) -> None:
        throttle.prune(now)
        lockout.prune(now)
        resubmission.prune(now)
        identity.prune(now)
        presence.prune(now)
        too_old = now - timedelta(days=settings.FREECELL_NOTIFICATION_DAYS)
        batches.delete(Notification.objects.filter(created_at__lt=too_old, player__unread=0))


def _exported(notification: Notification) -> dict[str, Any]:
    return {
        "created_at": notification.created_at,
        "text": notification.worded(actor="").strip(),
        "url": notification.url,
        "about": notification.actor and notification.actor.username,
    }
