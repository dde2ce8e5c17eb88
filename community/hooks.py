from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from django.db.models import CharField, Q, Value
from django.db.models.functions import Cast, Concat
from django.utils.translation import gettext as _

from common import batches
from common.hooks import Maintenance
from common.pages import LAST_ID, whole_number
from community.models import Comment, League, MutedThread, Role, Team, TeamEvent
from community.selectors import teams
from community.services import members, seasons
from community.threads import EventThread, TableThread
from events.audiences import Audience
from events.models import Event
from players.circles import Circle, CircleSource
from players.hooks import AccountHooks
from players.models import Player
from sectors.hooks import ChampionshipListener, PointsChange
from tournaments.models import Table


class CommunityAccountHooks(AccountHooks):
    def export(self, player: Player) -> dict[str, Any]:
        comment = ("id", "thread", "text", "created_at", "edited_at", "hidden_at", "is_pinned")
        return {
            "comments": player.comments.order_by("pk").values(*comment),
            "muted_threads": player.muted_threads.values_list("thread", flat=True),
            "teams": (
                {
                    "team": each.team_id,
                    "name": each.team.name,
                    "role": Role(each.role).name.lower(),
                    "since": each.since,
                }
                for each in player.memberships.select_related("team").order_by("pk")
            ),
            "seasons": player.season_scores.order_by("month").values("month", "points", "trophy"),
        }

    def erase(self, player: Player) -> None:
        """Their comments are out of sight at once, since the account is no longer active."""
        members.withdraw_everywhere(player)
        player.muted_threads.all().delete()

    def erase_history(self, player: Player, until: float) -> bool:
        return batches.delete(player.comments.all(), until=until)


class CommunityMaintenance(Maintenance):
    def prune(self, now: datetime) -> None:
        """The talk at tables and events that have been deleted."""
        for thread, model in ((TableThread, Table), (EventThread, Event)):
            start = f"{thread.kind}:"
            keys = model.objects.annotate(at=Concat(Value(start), Cast("pk", CharField())))
            for rows in (Comment.objects, MutedThread.objects):
                theirs = rows.filter(thread__startswith=start)
                batches.delete(theirs.exclude(thread__in=keys.values("at")))

    def rebuild(self, *, write: bool) -> Iterator[str]:
        return seasons.rebuild(write=write)


class SeasonListener(ChampionshipListener):
    def points_changed(self, changes: Sequence[PointsChange]) -> None:
        seasons.add_points(changes)


class TeamAudience(Audience):
    """A team's leaders host its events, by themselves or as part of a league."""

    def choices(self, host: Player) -> Iterator[tuple[str, str]]:
        led = teams.memberships_of(host, Role.LEADER).prefetch_related("team__leagues")
        for team in (membership.team for membership in led):
            yield f"team:{team.pk}", _("Members of {team}").format(team=team)
            for league in team.leagues.all():
                label = _("Members of {team}, for the league {league}")
                yield f"league:{league.pk}", label.format(team=team, league=league)

    def attach(self, event: Event, choice: str) -> None:
        match choice.split(":"):
            case "team", pk:
                TeamEvent.objects.create(event=event, team_id=int(pk))
            case "league", pk:
                league = League.objects.get(pk=pk)
                TeamEvent.objects.create(event=event, team_id=league.team_id, league=league)

    def may_manage(self, event: Event, player: Player) -> bool:
        return teams.memberships_of(player, Role.LEADER).filter(team__events=event.pk).exists()

    def open_to(self, player: Player) -> Q:
        own = player.memberships.filter(role__gte=Role.MEMBER).values("team")
        return Q(pk__in=TeamEvent.objects.filter(team__in=own).values("pk"))


class TeamCircles(CircleSource):
    def of(self, player: Player) -> list[Circle]:
        return [_circle(membership.team) for membership in teams.memberships_of(player)]

    def find(self, key: str) -> Circle | None:
        pk = whole_number(key.removeprefix("team-"), 1, LAST_ID)
        team = teams.open_teams().filter(pk=pk or 0).first()
        return _circle(team) if team else None


def _circle(team: Team) -> Circle:
    return Circle(team.circle_key, team.name, teams.members(team).order_by().values("player"))
