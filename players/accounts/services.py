"""Changes to an account.

Each writes only its own columns, so that a request already under way can't undo a ban.
"""

from django.db.models import F

from common.live.topics import revoke_grants
from players.accounts import lockout
from players.models import Mailbox, Player


def end_logins(player: Player) -> None:
    """Log the player out everywhere, and invalidate their reset links. Both are permanent."""
    Player.objects.filter(pk=player.pk).update(login_epoch=F("login_epoch") + 1)
    player.refresh_from_db(fields=["login_epoch"])
    revoke_grants([player.pk])


def change_password(player: Player, password: str) -> None:
    """This also ends every login, since a session is signed with the password's hash."""
    player.set_password(password)
    _update(player, password=player.password)
    revoke_grants([player.pk])
    lockout.forget(player.username)


def change_email(player: Player, email: str) -> None:
    player.email = Player.objects.normalize_email(email)
    _update(player, email=player.email)
    Mailbox.objects.filter(player=player).exclude(address=player.email).delete()


def hide_presence(player: Player, hidden: bool) -> None:
    _update(player, hides_presence=hidden)


def change_bio(player: Player, bio: str) -> None:
    _update(player, bio=bio, page_version=F("page_version") + 1)


def _update(player: Player, **values: object) -> None:
    Player.objects.filter(pk=player.pk, deleted_at=None).update(**values)
