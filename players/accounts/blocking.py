"""Blocking other players. They aren't told."""

from django.utils.translation import gettext as _

from players.identity import Owner
from players.locks import account_lock
from players.models import Block, Player

MOST_BLOCKED = 500


class CannotBlock(Exception):
    """Its text is a sentence for the player."""


def blocks(blocker_id: int, blocked_id: int) -> bool:
    return Block.objects.filter(blocker=blocker_id, blocked=blocked_id).exists()


def block(player: Player, other: Player) -> None:
    if other.pk == player.pk:
        raise CannotBlock(_("You can’t block yourself."))
    with account_lock(Owner(player)):
        if player.blocks.exclude(blocked=other).count() >= MOST_BLOCKED:
            sentence = _("You can block at most {count} players. Unblock someone first.")
            raise CannotBlock(sentence.format(count=MOST_BLOCKED))
        player.blocks.get_or_create(blocked=other)


def unblock(player: Player, other: Player) -> None:
    player.blocks.filter(blocked=other).delete()
