from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from community.models import Role, Team
from community.selectors import teams
from players.identity import viewer_of


def team_or_404(
    request: HttpRequest, pk: int, needs: Role | None = None
) -> tuple[Team, Role | None]:
    """With the viewer's role in it."""
    team = Team.objects.filter(pk=pk).first()
    if team is None or team.closed_at:
        raise Http404(_("This team has been closed.") if team else _("There is no such team."))
    role = teams.role_in(pk, viewer_of(request))
    if needs and (role or 0) < needs:
        raise PermissionDenied(
            {
                Role.MEMBER: _("This is for the team's members."),
                Role.LEADER: _("Only the team's leaders can do that."),
                Role.OWNER: _("Only the team's owner can do that."),
            }[needs]
        )
    return team, role


def role_flags(role: Role | None) -> dict[str, bool]:
    """For a template."""
    return {
        "has_asked": role == Role.REQUESTED,
        "is_member": (role or 0) >= Role.MEMBER,
        "is_leader": (role or 0) >= Role.LEADER,
        "is_owner": role == Role.OWNER,
    }
