"""Finding a team, its page, and making, changing and closing one."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common import throttle
from common.caching import render_cached
from common.pages import page_of, posted, require_get_or_post
from community.forms import TeamForm
from community.models import Role, Team
from community.models.team import NAME_LENGTH
from community.selectors import feed, teams
from community.services import comments, members
from community.services import teams as services
from community.services.errors import Refused
from community.views import leagues
from community.views.access import role_flags, team_or_404
from events import selectors as events
from events.forms import FIXED_NAME
from events.models import Event
from players.identity import player_of, viewer_of

MEMBERS_SHOWN = 12
EVENTS_SHOWN = 10
# For how long a team's page may show an old name or lack a take.
FRESH_SECONDS = 10


@require_safe
def directory(request: HttpRequest) -> HttpResponse:
    words, viewer = request.GET.get("q", "").strip()[:NAME_LENGTH], viewer_of(request)
    found = teams.open_teams()
    if words:
        found = found.filter(folded_name__contains=services.folded(words))
    context = {
        "words": words,
        "name_length": NAME_LENGTH,
        "page": page_of(request, found, 20),
        "own": teams.memberships_of(viewer, Role.REQUESTED) if viewer else (),
    }
    return render(request, "community/teams.html", context)


@never_cache
@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    team, role = team_or_404(request, pk)
    key = request.GET.get("invite", "")

    def shared() -> dict[str, Any]:
        everyone = teams.members(team)
        return {
            "team": team,
            "members": everyone.select_related("player")[:MEMBERS_SHOWN],
            "takes": feed.recent_takes(everyone.order_by().values("player")),
        }

    context: dict[str, Any] = role_flags(role) | {
        "team": team,
        "invitation": key if members.is_invitation(team, key) else "",
        "must_ask": role == Role.REMOVED
        or (team.by_request and not members.is_invitation(team, key)),
        "has_old_invitation": key and not members.is_invitation(team, key),
        "shared": render_cached(
            "community/_team_members.html", pk, team.version, context=shared, seconds=FRESH_SECONDS
        ),
    }
    if context["is_member"]:
        coming = events.not_over(Event.objects.filter(of_team__team=team))[:EVENTS_SHOWN]
        context["events"] = events.listed(list(coming), viewer_of(request))
        context["leagues"] = leagues.summaries(team)
    if context["is_leader"]:
        context["requests"] = team.memberships.filter(role=Role.REQUESTED).count()
        context["link"] = request.build_absolute_uri(f"{request.path}?invite={team.invitation_key}")
    return render(request, "community/team.html", context)


@require_get_or_post
@login_required
def new(request: HttpRequest) -> HttpResponse:
    return _save(request, None)


@require_get_or_post
@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    return _save(request, *team_or_404(request, pk, Role.LEADER))


@require_POST
@login_required
def replace_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    team, _role = team_or_404(request, pk, Role.LEADER)
    services.replace_invitation(team, request.POST.get("old", ""))
    messages.success(request, _("The old invitation link no longer works. The new one is below."))
    return redirect(team)


@require_POST
@login_required
def close(request: HttpRequest, pk: int) -> HttpResponse:
    if not Team.objects.filter(pk=pk, closed_at__isnull=False).exists():
        services.close(team_or_404(request, pk, Role.OWNER)[0])
    messages.success(request, _("This team has been closed."))
    return redirect("teams")


def _save(request: HttpRequest, team: Team | None, role: Role | None = None) -> HttpResponse:
    form = TeamForm(posted(request), initial=model_to_dict(team) if team else {})
    if team and team.has_fixed_name:
        form.fields["name"].disabled, form.fields["name"].help_text = True, FIXED_NAME
    context = {"form": form, "team": team, **role_flags(role)}
    if form.is_valid():
        player, given = player_of(request), form.cleaned_data
        try:
            comments.check_author(player, f"{given['name']} {given['description']}")
            if team or not services.named(given["name"]):
                throttle.check(request, "write" if team else "team")
            if team is None:
                return redirect(services.create(player, **given))
            services.change(Team.objects.get(pk=team.pk), **given)
            return redirect(team)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        except throttle.Throttled as refusal:
            form.add_error(None, str(refusal))
            return refusal.mark(render(request, "community/team_form.html", context))
    return render(request, "community/team_form.html", context)
