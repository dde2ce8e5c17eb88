"""Joining and leaving a team, and what its leaders do with its members."""

from functools import partial

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from common import locks
from common.formatting import grouped
from common.live.topics import revoke_grants
from community.models import Role, Team
from community.models.team import MOST_MEMBERS
from community.notifications import JoinRequested, RoleChanged
from community.selectors import teams
from community.services import teams as team_services
from community.services.errors import Refused
from events.models import Event
from events.services import entering
from players.identity import Owner
from players.locks import account_lock
from players.models import Player
from players.services import invalidate_pages, notify

# What a leader can do, as the role that it needs, the roles that it applies to, and the result.
ACTIONS = {
    "accept": (Role.LEADER, (Role.REQUESTED,), Role.MEMBER),
    "decline": (Role.LEADER, (Role.REQUESTED,), Role.REMOVED),
    "remove": (Role.LEADER, (Role.MEMBER,), Role.REMOVED),
    "promote": (Role.OWNER, (Role.MEMBER,), Role.LEADER),
    "demote": (Role.OWNER, (Role.LEADER,), Role.MEMBER),
    "hand_over": (Role.OWNER, (Role.MEMBER, Role.LEADER), Role.OWNER),
}
LEADERS_TOLD = 20


def is_invitation(team: Team, key: str) -> bool:
    return constant_time_compare(key, team.invitation_key)


def join(team: Team, player: Player, key: str = "") -> Role:
    """They become a member, or have asked to. One who was removed can only ask."""
    with account_lock(Owner(player)), locks.hold_row(team):
        _check_open(team)
        role = teams.role_in(team.pk, player)
        if role is not None and role >= Role.MEMBER:
            return role
        was_removed = team.memberships.filter(player=player, was_removed=True).exists()
        is_free = not was_removed and (not team.by_request or is_invitation(team, key))
        if role != Role.REQUESTED:
            team_services.check_room_for(player)
        _check_room_in(team)
        _set_role(team, player, Role.MEMBER if is_free else Role.REQUESTED)
        if not is_free and role != Role.REQUESTED:
            _tell_leaders(team, player)
    return Role.MEMBER if is_free else Role.REQUESTED


def leave(team: Team, player: Player) -> None:
    """It also withdraws a request. The last member closes the team by leaving."""
    with account_lock(Owner(player)), locks.hold_row(team):
        if teams.role_in(team.pk, player) == Role.OWNER:
            if team.member_count > 1:
                raise Refused(_("Hand the team over to another member before you leave it."))
            team_services.close(team)
        own = team.memberships.filter(player=player)
        own.filter(was_removed=True).update(role=Role.REMOVED)
        own.filter(was_removed=False).delete()
        _members_changed(team, player)


def act(team: Team, leader: Player, player: Player, action: str) -> None:
    """One of `ACTIONS`. Doing it a second time changes nothing."""
    needed, applies_to, result = ACTIONS[action]
    with account_lock(Owner(leader), Owner(player)), locks.hold_row(team):
        _check_open(team)
        role = teams.role_in(team.pk, player)
        if role == result:
            return
        if (teams.role_in(team.pk, leader) or 0) < needed:
            raise Refused(_("You no longer have the right to do that in this team."))
        if role is None or role not in applies_to:
            sentence = _("Nothing was done, because the place of {name} in the team has changed.")
            raise Refused(sentence.format(name=player.username))
        if action == "accept":
            _check_room_in(team)
        if result == Role.OWNER:
            if not player.is_active:
                raise Refused(_("That account is closed."))
            team.memberships.filter(player=leader).update(role=Role.LEADER)
        _set_role(team, player, result)
        notify(player.pk, RoleChanged.about(team, before=role, after=result))


def withdraw_everywhere(player: Player) -> None:
    """The account is being deleted. A team of theirs goes to its first leader, or first member."""
    for membership in player.memberships.select_related("team").order_by("team"):
        team = membership.team
        with locks.hold_row(team):
            membership.delete()
            _members_changed(team, player)
            if membership.role != Role.OWNER or team.closed_at:
                continue
            if heir := teams.members(team).filter(player__is_active=True).first():
                _set_role(team, heir.player, Role.OWNER)
                notify(heir.player_id, RoleChanged.about(team, before=heir.role, after=Role.OWNER))
            else:
                team_services.close(team)


def _set_role(team: Team, player: Player, role: Role) -> None:
    values = {"role": role} | ({} if role == Role.REQUESTED else {"was_removed": not role})
    team.memberships.update_or_create(player=player, defaults=values)
    _members_changed(team, player)


def _members_changed(team: Team, player: Player) -> None:
    team.member_count, team.version = teams.members(team).count(), team.version + 1
    team.save(update_fields=["member_count", "version"])
    if (teams.role_in(team.pk, player) or 0) < Role.MEMBER:
        entering.withdraw(player, Event.objects.filter(of_team__team=team))
    revoke_grants([player.pk])
    invalidate_pages(player.pk)


def _tell_leaders(team: Team, player: Player) -> None:
    """After the commit, since a transaction updates several players only under another lock."""
    leaders = teams.members(team).filter(role__gte=Role.LEADER)
    for pk in leaders.exclude(player__blocks__blocked=player).values_list("player", flat=True)[
        :LEADERS_TOLD
    ]:
        transaction.on_commit(partial(notify, pk, JoinRequested.about(team), actor_id=player.pk))


def _check_open(team: Team) -> None:
    if team.closed_at:
        raise Refused(_("This team has been closed."))


def _check_room_in(team: Team) -> None:
    if team.member_count >= MOST_MEMBERS:
        sentence = _("This team is full: it has {count} members.")
        raise Refused(sentence.format(count=grouped(MOST_MEMBERS)))
