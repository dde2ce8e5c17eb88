"""Changes to an account.

Each writes only its own columns, so that a request already under way can't undo a ban.
"""

from django.db.models import F, Q
from django.utils import timezone

from freecell_site.support import hooks, locks
from players.accounts import lockout
from players.accounts.names import DELETED_PREFIX
from players.models import Follow, Player
from players.services import touch


def end_logins(player: Player) -> None:
    """Log the player out everywhere, and spoil their reset links. Lifting a ban revives neither."""
    Player.objects.filter(pk=player.pk).update(login_epoch=F("login_epoch") + 1)
    player.refresh_from_db(fields=["login_epoch"])


def change_password(player: Player, password: str) -> None:
    """This also ends every login, since a session is signed with the password's hash."""
    player.set_password(password)
    _update(player, password=player.password)
    lockout.forget(player.username)


def change_email(player: Player, email: str) -> None:
    _update(player, email=Player.objects.normalize_email(email))


def change_bio(player: Player, bio: str) -> None:
    _update(player, bio=bio, page_version=F("page_version") + 1)


# Erasing may change the club, and whatever changes results takes these before any player's row.
@locks.hold(locks.CHAMPIONSHIP)
@locks.hold(locks.CLUB)
def delete_account(player: Player) -> None:
    """Remove the person and keep the row, to which others' games and matches point."""
    if not _update(player, is_active=False, deleted_at=timezone.now()):
        return
    player.refresh_from_db()
    hooks.call("erase_player", player=player)

    lockout.forget(player.username)
    Follow.objects.filter(Q(follower=player) | Q(followed=player)).delete()
    player.notifications.all().delete()
    player.groups.clear()
    player.user_permissions.clear()
    player.set_unusable_password()
    blank: dict[str, object] = {
        "username": f"{DELETED_PREFIX}{player.pk}",
        "email": "",
        "bio": "",
        "preferences": {},
        "last_login": None,
        "is_staff": False,
        "is_superuser": False,
        "unread": 0,
    }
    for field, value in blank.items():
        setattr(player, field, value)
    player.save(update_fields=["password", *blank])
    touch(player.pk)


def _update(player: Player, **values: object) -> bool:
    return bool(Player.objects.filter(pk=player.pk, deleted_at=None).update(**values))
