"""Rulings on what people write: their comments, and their teams."""

from collections.abc import Iterator
from datetime import timedelta

from django import forms
from django.utils import timezone

from common.fields import LineField
from community.models import Comment, Role, Team
from community.models.team import NAME_LENGTH
from community.services import comments, teams
from moderation import notifications
from moderation.models import Action
from moderation.rulings.accounts import AccountRuling
from moderation.rulings.base import Refused, Ruling
from moderation.services.audit import mention
from players.models import Player

LONGEST_MUTE_HOURS = 365 * 24


class HideComment(Ruling[Comment]):
    slug, action, hides = "hide", Action.HIDE_COMMENT, True
    explanation = "Only its author and the moderators can still read it. Reports of it are upheld."

    def parties(self) -> list[Player]:
        return [self.target.author]

    def unavailable_reason(self) -> str:
        if bool(self.target.hidden_at) == self.hides:
            return "This comment is hidden already." if self.hides else "This comment isn’t hidden."
        return ""

    def describe(self) -> Iterator[str]:
        comment, outcome = self.target, "hidden" if self.hides else "shown again"
        yield f"Comment {comment.pk}, by {mention(comment.author_id)}, is {outcome}."

    def apply(self) -> None:
        comments.set_hidden(self.target, True)
        self.uphold_reports()
        self.notify_parties(notifications.CommentHidden(self.target.pk))


class RestoreComment(HideComment):
    slug, action, hides = "restore", Action.RESTORE_COMMENT, False
    explanation = "It takes its old place."

    def apply(self) -> None:
        comments.set_hidden(self.target, False)
        self.notify_parties(notifications.CommentRestored(self.target.pk))


class Mute(AccountRuling):
    slug, action = "mute", Action.MUTE
    explanation = "They can play, but not comment, change their profile, or name a team or event."

    hours = forms.IntegerField(min_value=1, max_value=LONGEST_MUTE_HOURS, initial=24)

    def describe(self) -> Iterator[str]:
        yield f"{self.who} is muted for {self.cleaned_data['hours']:,} h from now."

    def apply(self) -> None:
        until = timezone.now() + timedelta(hours=self.cleaned_data["hours"])
        self.update(muted_until=until)
        self.notify_parties(notifications.Muted(until.isoformat()))


class LiftMute(AccountRuling):
    slug, action = "lift-mute", Action.LIFT_MUTE
    explanation = "They can comment again at once."

    def unavailable_reason(self) -> str:
        return "" if self.target.is_muted else "This player isn’t muted."

    def describe(self) -> Iterator[str]:
        yield f"{self.who} is no longer muted."

    def apply(self) -> None:
        self.update(muted_until=None)
        self.notify_parties(notifications.MuteLifted())


class TeamRuling(Ruling[Team]):
    readers = "The team’s owner reads this"

    def parties(self) -> list[Player]:
        return [each.player for each in self.target.memberships.filter(role=Role.OWNER)]

    def unavailable_reason(self) -> str:
        return "This team is closed." if self.target.closed_at else ""


class RenameTeam(TeamRuling):
    slug, action = "rename", Action.RENAME_TEAM
    explanation = "Its leaders can no longer change the name. Reports of the team are upheld."

    name = LineField(label="New name", max_length=NAME_LENGTH)
    clears = forms.BooleanField(label="Also clear its description", required=False)

    def describe(self) -> Iterator[str]:
        name = self.cleaned_data["name"]
        if teams.named(name) not in (None, self.target):
            raise Refused("Another team has that name.")
        yield f"Team {self.target.pk} is renamed “{name}”."
        if self.cleaned_data["clears"]:
            yield "Its description is cleared."

    def apply(self) -> None:
        team, name = self.target, self.cleaned_data["name"]
        description = "" if self.cleaned_data["clears"] else team.description
        teams.change(team, name, description, team.by_request, fixes_name=True)
        self.uphold_reports()
        self.notify_parties(notifications.TeamRenamed(name))


class CloseTeam(TeamRuling):
    slug, action = "close", Action.CLOSE_TEAM
    explanation = "Its page and board go, and its coming events are cancelled. It can’t be undone."

    def describe(self) -> Iterator[str]:
        yield f"Team {self.target.pk} is closed. Its members: {self.target.member_count:,}."

    def apply(self) -> None:
        teams.close(self.target)
        self.uphold_reports()
        self.notify_parties(notifications.TeamClosedByRuling(self.target.name))
