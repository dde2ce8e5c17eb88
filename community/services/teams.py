"""Making, changing and closing a team, and its leagues."""

import secrets
import unicodedata
from functools import partial

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common import locks
from common.live.topics import revoke_grants
from community.models import League, Role, Team
from community.models.team import MOST_TEAMS
from community.notifications import TeamClosed
from community.selectors import teams
from community.services.errors import Refused
from events import selectors as events
from events.models import Event
from events.services import hosting
from players.identity import Owner
from players.locks import account_lock
from players.models import Player
from players.services import invalidate_pages, notify_all

MOST_LEAGUES = 50


def folded(name: str) -> str:
    """Without what doesn't tell two names apart: case, width, spaces and invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in plain if each.isprintable() and not each.isspace())


def named(name: str) -> Team | None:
    return teams.open_teams().filter(folded_name=folded(name)).first()


def create(owner: Player, name: str, description: str = "", by_request: bool = False) -> Team:
    with account_lock(Owner(owner)):
        if (same := named(name)) and teams.role_in(same.pk, owner) == Role.OWNER:
            return same
        check_room_for(owner)
        team = Team(invitation_key=_new_key(), member_count=1, is_simulated=owner.is_simulated)
        _save(team, name, description, by_request)
        team.memberships.create(player=owner, role=Role.OWNER)
        invalidate_pages(owner.pk)
    return team


def change(
    team: Team, name: str, description: str, by_request: bool, *, fixes_name: bool = False
) -> None:
    with locks.hold_row(team):
        team.has_fixed_name |= fixes_name
        _save(team, name, description, by_request)


def replace_invitation(team: Team, old_key: str) -> None:
    """Only if it is still the old one, so that a second click doesn't spoil the new link."""
    Team.objects.filter(pk=team.pk, invitation_key=old_key).update(invitation_key=_new_key())


def close(team: Team) -> None:
    """Its name is free again, and its events that aren't over are cancelled."""
    with locks.hold_row(team):
        if team.closed_at:
            return
        team.closed_at = timezone.now()
        team.save(update_fields=["closed_at"])
        for event in events.not_over(Event.objects.filter(of_team__team=team)):
            hosting.cancel(event, even_if_running=True)
        members = teams.members(team).values_list("player", flat=True)
        revoke_grants(members)
        others = list(members.exclude(role=Role.OWNER))
        transaction.on_commit(partial(notify_all, others, TeamClosed.about(team)))


def save_league(league: League, name: str) -> League:
    with locks.hold_row(league.team):
        leagues = league.team.leagues.exclude(pk=league.pk or 0)
        if same := leagues.filter(name=name).first():
            if league.pk is None:
                return same
            raise Refused(_("The team already has a league of that name."))
        if leagues.count() >= MOST_LEAGUES:
            sentence = _("A team can have at most {count} leagues. Delete one first.")
            raise Refused(sentence.format(count=MOST_LEAGUES))
        league.name = name
        league.save()
    return league


def check_room_for(player: Player) -> None:
    if teams.memberships_of(player, Role.REQUESTED).count() >= MOST_TEAMS:
        sentence = _("You can be in at most {count} teams, counting requests. Leave one first.")
        raise Refused(sentence.format(count=MOST_TEAMS))


def _save(team: Team, name: str, description: str, by_request: bool) -> None:
    team.name, team.folded_name = name, folded(name)
    team.description, team.by_request = description, by_request
    try:
        with transaction.atomic():
            team.save()
    except IntegrityError:
        raise Refused(_("Another team has that name.")) from None


def _new_key() -> str:
    return secrets.token_urlsafe(12)
