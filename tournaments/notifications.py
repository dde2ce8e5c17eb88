"""What the club notifies players of."""

from dataclasses import dataclass
from typing import Any, ClassVar

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common.formatting import grouped
from players.notifications import Link, MailTopic, Message
from ratings.club import arithmetic
from tournaments.models import Closure


@dataclass(frozen=True)
class Invitation(Message):
    mail_topic = MailTopic.CHALLENGE
    table: int

    def link(self) -> Link:
        return Link(reverse("club-table", args=[self.table]), _("Answer"))


@dataclass(frozen=True)
class Challenged(Invitation, kind="club_challenged"):
    best_of: int

    def sentence(self) -> str:
        if self.best_of == 1:
            return _("{actor} challenged you to a duel, one frame.")
        return _("{actor} challenged you to a duel, best of {best_of}.")


@dataclass(frozen=True)
class RematchOffered(Invitation, kind="club_rematch_offered"):
    def sentence(self) -> str:
        return _("{actor} would like a rematch.")


@dataclass(frozen=True)
class MatchReady(Message, kind="club_match_ready"):
    table: int

    def sentence(self) -> str:
        return _("Your club match is ready.")

    def link(self) -> Link:
        return Link(reverse("club-table", args=[self.table]), _("Go to the table"))


@dataclass(frozen=True)
class SeatFreed(Message, kind="club_seat_freed"):
    def sentence(self) -> str:
        return _("You were away from your club table, so your seat was freed.")

    def link(self) -> Link:
        return Link(reverse("club"), _("Find a table"))


@dataclass(frozen=True)
class TitleEarned(Message, kind="club_title_earned"):
    frame: int
    rating: int

    def sentence(self) -> str:
        return _("Your club rating is {rating}, and your title is {title}.")

    def placeholders(self) -> dict[str, Any]:
        return {"rating": grouped(self.rating), "title": _(arithmetic.title_of(self.rating).name)}

    def link(self) -> Link:
        return Link(reverse("club-frame", args=[self.frame]), _("See the frame"))


@dataclass(frozen=True)
class ClosureNotice(Message):
    """A table closed without starting. A closure with no entry in `sentences` isn't notified."""

    closure: str
    sentences: ClassVar[dict[str, str]]

    @property
    def names_actor(self) -> bool:
        return "{actor}" in self.sentences[self.closure]

    def sentence(self) -> str:
        return _(self.sentences[self.closure])

    def link(self) -> Link:
        return Link(reverse("club"), _("Go to the club"))


@dataclass(frozen=True)
class TableCancelled(ClosureNotice, kind="club_table_cancelled"):
    """For those still seated. The actor is the player who was challenged."""

    sentences: ClassVar[dict[str, str]] = {
        Closure.UNFILLED: gettext_noop("Your club table didn't fill in time, and has closed."),
        Closure.DECLINED: gettext_noop("{actor} declined your challenge."),
        Closure.REMATCH_DECLINED: gettext_noop("{actor} declined a rematch."),
        Closure.LAPSED: gettext_noop(
            "{actor} didn't answer your challenge in time, so it has lapsed."
        ),
        Closure.INVITEE_SUSPENDED: gettext_noop(
            "{actor} has been suspended, so your challenge is off."
        ),
        Closure.INVITEE_BANNED: gettext_noop("{actor} has been banned, so your challenge is off."),
        Closure.INVITEE_DELETED: gettext_noop(
            "The player you challenged has deleted their account."
        ),
    }


@dataclass(frozen=True)
class ChallengeCancelled(ClosureNotice, kind="club_challenge_cancelled"):
    """For the player who was challenged. The actor is the challenger."""

    sentences: ClassVar[dict[str, str]] = {
        Closure.WITHDRAWN: gettext_noop("{actor} withdrew their challenge."),
        Closure.LAPSED: gettext_noop("{actor} challenged you, but the time to answer has run out."),
        Closure.HOST_AWAY: gettext_noop(
            "{actor} was away from the table, so their challenge has lapsed."
        ),
        Closure.HOST_SUSPENDED: gettext_noop(
            "{actor} has been suspended, so their challenge is off."
        ),
        Closure.HOST_BANNED: gettext_noop("{actor} has been banned, so their challenge is off."),
        Closure.HOST_DELETED: gettext_noop(
            "The player who challenged you has deleted their account."
        ),
        Closure.INVITEE_SUSPENDED: gettext_noop(
            "A challenge to you is off, because you are suspended."
        ),
    }
