"""Joining and leaving a team, and its list of members."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common import throttle
from common.pages import next_page, page_of
from community.models import Role, Team
from community.selectors import teams
from community.services import members
from community.services.errors import Refused
from community.views.access import role_flags, team_or_404
from players.identity import player_of
from players.models import Player
from players.models.player import NAME_LENGTH

REQUESTS_SHOWN = 50
_DONE = {
    "accept": gettext_lazy("{name} is now a member."),
    "decline": gettext_lazy("The request of {name} is declined."),
    "remove": gettext_lazy("{name} is out of the team."),
    "promote": gettext_lazy("{name} is now a leader."),
    "demote": gettext_lazy("{name} is no longer a leader."),
    "hand_over": gettext_lazy("{name} is now the owner."),
}


@never_cache
@require_safe
def listing(request: HttpRequest, pk: int) -> HttpResponse:
    team, role = team_or_404(request, pk)
    words = request.GET.get("q", "").strip().removeprefix("@")[:NAME_LENGTH]
    found = teams.members(team).select_related("player")
    if words:
        found = found.filter(player__username__icontains=words)
    asking = team.memberships.filter(role=Role.REQUESTED).select_related("player").order_by("pk")
    context = role_flags(role) | {
        "team": team,
        "words": words,
        "name_length": NAME_LENGTH,
        "page": page_of(request, found),
        "requests": asking[:REQUESTS_SHOWN],
    }
    return render(request, "community/members.html", context)


@require_POST
@login_required
def join(request: HttpRequest, pk: int) -> HttpResponse:
    team, _role = team_or_404(request, pk)
    throttle.check(request, "team_join")
    try:
        role = members.join(team, player_of(request), request.POST.get("invite", ""))
        if role == Role.REQUESTED:
            asked = _(
                "A leader must accept you, and has your request. You will be told the answer."
            )
            messages.success(request, asked)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(team)


@require_POST
@login_required
def leave(request: HttpRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(Team, pk=pk)
    try:
        members.leave(team, player_of(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("team-members", pk)
    return redirect("teams")


@require_POST
@login_required
def act(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    team, _role = team_or_404(request, pk, Role.LEADER)
    player, action = get_object_or_404(Player.objects.named(name)), request.POST.get("action", "")
    if action not in members.ACTIONS:
        raise BadRequest(f"The actions are: {', '.join(members.ACTIONS)}.")
    try:
        members.act(team, player_of(request), player, action)
        messages.success(request, _DONE[action].format(name=player.username))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(next_page(request) or reverse("team-members", args=[pk]))
