"""Following other players."""

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.formatting import grouped
from players.identity import Owner
from players.locks import account_lock
from players.models import Follow, Player


class CannotFollow(Exception):
    """Its text is a sentence for the player."""


def followed_by(player: Player) -> QuerySet[Player]:
    """Best rated first."""
    followed = Player.objects.filter(followed_by__follower=player, is_active=True)
    return followed.order_by("-rating", "id")


def follow(player: Player, other: Player) -> None:
    if other.pk == player.pk:
        raise CannotFollow(_("You can’t follow yourself."))
    most = settings.FREECELL_MAX_FOLLOWED
    with account_lock(Owner(player), Owner(other)):
        if not Player.objects.filter(pk=other.pk, is_active=True).exists():
            raise CannotFollow(_("That account is closed."))
        if followed_by(player).exclude(pk=other.pk).count() >= most:
            reason = ngettext(
                "You can follow at most {count} player. Unfollow someone first.",
                "You can follow at most {count} players. Unfollow someone first.",
                most,
            )
            raise CannotFollow(reason.format(count=grouped(most)))
        Follow.objects.get_or_create(follower=player, followed=other)


def unfollow(player: Player, other: Player) -> None:
    Follow.objects.filter(follower=player, followed=other).delete()
