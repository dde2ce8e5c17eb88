"""The lock that keeps one person's changes in order, and apart from the account's deletion."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from common import locks
from players.identity import Owner
from players.models import Player


class AccountDeletedError(PermissionDenied):
    """The account was deleted while this request was under way."""


@contextmanager
def account_lock(owner: Owner, *others: Owner) -> Iterator[None]:
    """Hold it to add anything that deleting the account would have to remove.

    Raises `AccountDeletedError` if the owner's account is gone. The `others` are only locked.
    """
    names = {f"{each.player.pk if each.player else each.guest}" for each in (owner, *others)}
    with ExitStack() as stack:
        for name in sorted(names):
            stack.enter_context(locks.hold(locks.ACCOUNT, name))
        if owner.player and not Player.objects.filter(pk=owner.player.pk, deleted_at=None).exists():
            raise AccountDeletedError(_("This account has been deleted."))
        yield
