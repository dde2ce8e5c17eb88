"""A team's leagues. Like its events, they are for its members."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.db.models import F, Q, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common import throttle
from common.pages import page_from, posted, require_get_or_post
from community.forms import LeagueForm
from community.models import League, Role, Team
from community.selectors import teams
from community.selectors.teams import LeagueRow
from community.services import comments
from community.services import teams as services
from community.services.errors import Refused
from community.views.access import role_flags, team_or_404
from events import selectors as events
from events.models import Event
from players.identity import player_of

TABLES_SHOWN = 3
TOP = 5
EVENTS_SHOWN = 50
KEPT_SECONDS = 60


def summaries(team: Team) -> list[tuple[League, list[LeagueRow]]]:
    """The latest first. The first few come with the top of their tables."""
    leagues = enumerate(_with_versions(team).order_by("-pk"))
    return [(each, _table(each, 0, TOP) if at < TABLES_SHOWN else []) for at, each in leagues]


@never_cache
@require_safe
@login_required
def page(request: HttpRequest, pk: int, league_id: int) -> HttpResponse:
    team, role = team_or_404(request, pk, Role.MEMBER)
    league = get_object_or_404(_with_versions(team), pk=league_id)
    series = Event.objects.filter(of_team__league=league, cancelled_at=None).order_by("-starts_at")
    context = role_flags(role) | {
        "team": team,
        "league": league,
        "page": page_from(request, lambda start, stop: _table(league, start, stop), 50),
        "events": events.listed(list(series[:EVENTS_SHOWN]), player_of(request)),
    }
    return render(request, "community/league.html", context)


@require_get_or_post
@login_required
def edit(request: HttpRequest, pk: int, league_id: int | None = None) -> HttpResponse:
    team, _role = team_or_404(request, pk, Role.LEADER)
    league = get_object_or_404(team.leagues, pk=league_id) if league_id else League(team=team)
    form = LeagueForm(posted(request), initial={"name": league.name})
    if form.is_valid():
        throttle.check(request, "write")
        try:
            comments.check_author(player_of(request), form.cleaned_data["name"])
            return redirect(services.save_league(league, form.cleaned_data["name"]))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "team": team, "league": league}
    return render(request, "community/league_form.html", context)


@require_POST
@login_required
def delete(request: HttpRequest, pk: int, league_id: int) -> HttpResponse:
    team, _role = team_or_404(request, pk, Role.LEADER)
    team.leagues.filter(pk=league_id).delete()
    return redirect(team)


def _with_versions(team: Team) -> QuerySet[League]:
    """A table changes only when one of its events is closed, or changes after that."""
    closed = Q(events__event__closed_at__isnull=False)
    return team.leagues.annotate(version=Sum(F("events__event__version") + 1, filter=closed))


def _table(league: Any, start: int, stop: int) -> list[LeagueRow]:
    key = f"league:{league.pk}:{league.version}:{start}:{stop}"
    rows = cache.get_or_set(key, lambda: teams.league_table(league)[start:stop], KEPT_SECONDS)
    return rows or []
