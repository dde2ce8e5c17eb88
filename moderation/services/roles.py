"""The Moderator role: staff, in a group whose one permission opens the moderators' site."""

from django.contrib.auth.models import Group, Permission
from django.db.models import Q, QuerySet

from moderation.models import Action, AuditEntry
from players import services as players
from players.accounts.services import change_email, end_logins
from players.models import Player

GROUP = "Moderator"


def set_up_group() -> Group:
    group, _ = Group.objects.get_or_create(name=GROUP)
    group.permissions.set(
        Permission.objects.filter(content_type__app_label="moderation", codename="moderate")
    )
    return group


def may_moderate(player: Player) -> bool:
    return player.is_moderator and player.has_perm("moderation.moderate")


def is_privileged(player: Player) -> bool:
    """Only a superuser may rule on such an account, even while it is banned."""
    return player.is_staff or player.is_superuser


def privileged() -> QuerySet[Player]:
    return Player.objects.filter(Q(is_staff=True) | Q(is_superuser=True))


def has_role(player: Player) -> bool:
    return player.is_staff and (player.is_superuser or player.groups.filter(name=GROUP).exists())


def appoint(player: Player) -> None:
    player.groups.add(set_up_group())
    Player.objects.filter(pk=player.pk).update(is_staff=True)
    players.invalidate_pages(player.pk)


def had_password_link(player: Player) -> bool:
    """A moderator who once made a password link may have used it, and then changed the address."""
    links = AuditEntry.objects.of(Action.PASSWORD_LINK).filter(player=player)
    return links.filter(moderator__is_superuser=False).exists()


def lock_out_link_holders(player: Player) -> None:
    player.set_unusable_password()
    Player.objects.filter(pk=player.pk).update(password=player.password)
    change_email(player, "")
    end_logins(player)


def dismiss(player: Player) -> None:
    player.groups.remove(set_up_group())
    Player.objects.filter(pk=player.pk).update(is_staff=False)
    players.invalidate_pages(player.pk)
