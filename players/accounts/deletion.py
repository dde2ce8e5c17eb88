"""Deleting an account. One short transaction anonymises it, and its games go in batches."""

import time
from contextlib import suppress

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from common import locks
from players.accounts import lockout
from players.accounts.names import DELETED_PREFIX
from players.hooks import account_hooks
from players.identity import Owner
from players.locks import AccountDeletedError, account_lock
from players.models import Follow, PendingErasure, Player
from players.services import invalidate_pages

# Enough for most accounts. Longer would hold up the request, or the jobs that share the queue.
SECONDS_AT_A_TIME = 0.5


def delete_account(player: Player) -> None:
    """Remove the person and keep the row, to which others' games and matches point."""
    with (
        suppress(AccountDeletedError),
        locks.hold(locks.CHAMPIONSHIP),
        locks.hold(locks.CLUB),
        account_lock(Owner(player)),
    ):
        _anonymise(player)
        PendingErasure.objects.create(player=player)
    _erase_history(player)


def continue_erasures() -> None:
    """Work a little on the account that has waited longest."""
    if pending := PendingErasure.objects.select_related("player").order_by("worked_at").first():
        _erase_history(pending.player)


def _anonymise(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(is_active=False, deleted_at=timezone.now())
    player.refresh_from_db()
    for hooks in account_hooks:
        hooks.erase(player)
    lockout.forget(player.username)
    Follow.objects.filter(Q(follower=player) | Q(followed=player)).delete()
    player.groups.clear()
    player.user_permissions.clear()
    player.set_unusable_password()
    blank: dict[str, object] = {
        "username": f"{DELETED_PREFIX}{player.pk}",
        "email": "",
        "bio": "",
        "language": "",
        "browser_language": settings.LANGUAGE_CODE,
        "time_zone": "UTC",
        "preferences": {},
        "last_login": None,
        "is_staff": False,
        "is_superuser": False,
        "unread": 0,
    }
    for field, value in blank.items():
        setattr(player, field, value)
    player.save(update_fields=["password", *blank])
    invalidate_pages(player.pk)


def _erase_history(player: Player) -> None:
    until = time.monotonic() + SECONDS_AT_A_TIME
    pending = PendingErasure.objects.filter(player=player)
    if all(hooks.erase_history(player, until) for hooks in account_hooks):
        pending.delete()
    else:
        pending.update(worked_at=timezone.now())
