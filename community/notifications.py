from dataclasses import dataclass
from datetime import date
from typing import Any, Self

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from community.models import Role, Team
from players.notifications import Link, MailTopic, Message


@dataclass(frozen=True)
class Mentioned(Message, kind="mentioned"):
    """It doesn't copy the comment, which may be changed or deleted."""

    mail_topic = MailTopic.MENTION
    comment: int

    def sentence(self) -> str:
        return _("{actor} mentioned you in a comment.")

    def link(self) -> Link:
        return Link(reverse("comment", args=[self.comment]), _("Read it"))


@dataclass(frozen=True)
class TeamMessage(Message):
    team: int
    name: str

    @classmethod
    def about(cls, team: Team, **more: Any) -> Self:
        return cls(team.pk, team.name, **more)

    def link(self) -> Link:
        return Link(reverse("team", args=[self.team]), _("See the team"))


class JoinRequested(TeamMessage, kind="team_request"):
    def sentence(self) -> str:
        return _("{actor} asks to join “{name}”.")

    def link(self) -> Link:
        return Link(reverse("team-members", args=[self.team]), _("Answer"))


@dataclass(frozen=True)
class RoleChanged(TeamMessage, kind="team_role"):
    before: int
    after: int

    def sentence(self) -> str:
        if self.before == Role.REQUESTED:
            if self.after == Role.REMOVED:
                return _("Your request to join “{name}” was declined.")
            return _("Your request to join “{name}” was accepted.")
        return {
            Role.REMOVED: _("You have been removed from “{name}”."),
            Role.MEMBER: _("You are no longer a leader of “{name}”."),
            Role.LEADER: _("You are now a leader of “{name}”."),
            Role.OWNER: _("You are now the owner of “{name}”."),
        }[Role(self.after)]


class TeamClosed(TeamMessage, kind="team_closed"):
    def sentence(self) -> str:
        return _("The team “{name}” has been closed.")

    def link(self) -> Link:
        return Link(reverse("teams"), _("Find another team"))


@dataclass(frozen=True)
class SeasonTrophy(Message, kind="season_trophy"):
    month: str  # Its first day, in ISO 8601.
    place: int

    def sentence(self) -> str:
        return (
            _("You won the season of {month}. The trophy is on your page."),
            _("You came second in the season of {month}. The trophy is on your page."),
            _("You came third in the season of {month}. The trophy is on your page."),
        )[self.place - 1]

    def placeholders(self) -> dict[str, Any]:
        return {"month": date_format(date.fromisoformat(self.month), "YEAR_MONTH_FORMAT")}

    def link(self) -> Link:
        return Link(reverse("season", args=[date.fromisoformat(self.month)]), _("See the season"))
