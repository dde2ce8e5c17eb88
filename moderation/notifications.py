"""The notifications that follow a ruling, or the closing of a report."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import TYPE_CHECKING, Any, ClassVar

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from common.formatting import grouped
from common.templatetags.times import day, local_text
from moderation.services.audit import MENTION
from players.accounts.forms import BAN_NOTICE_URL
from players.notifications import Link, Message
from players.ranks import Office, Rank
from ratings.championship.ranks import GOLD_RANK
from ratings.notifications import StandingMessage
from sectors.models import Post, Sector
from sectors.services.tallies import WIN_FIELDS
from tournaments.models import Frame

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Text


def _fair_play() -> Link:
    return Link(reverse("fair-play"), _("Fair play"))


def _post(pk: int) -> Link:
    return Link(Post(pk=pk).get_absolute_url(), _("See the post"))


@dataclass(frozen=True)
class RulingMessage(Message):
    """What was ruled, and then why. `Ruling.notify_parties` fills in the reason."""

    text: ClassVar["Text"]
    reason: str = field(default="", kw_only=True)

    def sentence(self) -> str:
        return " ".join([str(self.text), _("The reason: {reason}")])

    def placeholders(self) -> dict[str, Any]:
        return super().placeholders() | {"reason": MENTION.sub(_("your opponent"), self.reason)}

    def link(self) -> Link:
        return _fair_play()


# Accounts


@dataclass(frozen=True)
class Suspended(RulingMessage, kind="suspended"):
    text = gettext_lazy(
        "A moderator has suspended you until {until}. Until then you can "
        "practise, against the computer too, but not compete."
    )
    until: str  # ISO 8601, in UTC.

    def placeholders(self) -> dict[str, Any]:
        until = local_text(datetime.fromisoformat(self.until), "full")
        return super().placeholders() | {"until": until}


class SuspensionLifted(RulingMessage, kind="suspension_lifted"):
    text = gettext_lazy("A moderator has lifted your suspension.")


class Banned(RulingMessage, kind="banned"):
    text = gettext_lazy("A moderator has banned you.")

    def link(self) -> Link:
        """The login form finds this by its address, since they can no longer open their inbox."""
        return _fair_play()._replace(url=BAN_NOTICE_URL)


class BanLifted(RulingMessage, kind="ban_lifted"):
    text = gettext_lazy("A moderator has lifted your ban.")


@dataclass(frozen=True)
class Renamed(RulingMessage, kind="renamed"):
    text = gettext_lazy("A moderator has changed your name to {name}. Use it when you next log in.")
    name: str


class ProfileCleared(RulingMessage, kind="profile_cleared"):
    text = gettext_lazy("A moderator has cleared your profile.")


class PasswordLinkMade(RulingMessage, kind="password_link_made"):
    text = gettext_lazy("A moderator has made a link that resets your password.")

    def link(self) -> Link:
        return Link(reverse("account"), _("Account"))


# Comments and teams


@dataclass(frozen=True)
class CommentHidden(RulingMessage, kind="comment_hidden"):
    text = gettext_lazy("A moderator has hidden a comment of yours.")
    comment: int

    def link(self) -> Link:
        return Link(reverse("comment", args=[self.comment]), _("Read it"))


class CommentRestored(CommentHidden, kind="comment_restored"):
    text = gettext_lazy("A moderator has restored a comment of yours.")


class Muted(Suspended, kind="muted"):
    text = gettext_lazy("A moderator has muted you until {until}. You can play, but not comment.")


class MuteLifted(RulingMessage, kind="mute_lifted"):
    text = gettext_lazy("A moderator has lifted your mute.")


@dataclass(frozen=True)
class TeamRenamed(RulingMessage, kind="team_renamed"):
    text = gettext_lazy("A moderator has renamed your team to “{name}”.")
    name: str


@dataclass(frozen=True)
class TeamClosedByRuling(RulingMessage, kind="team_closed_by_ruling"):
    text = gettext_lazy("A moderator has closed your team “{name}”.")
    name: str


# Events


@dataclass(frozen=True)
class EventRenamed(RulingMessage, kind="event_renamed"):
    text = gettext_lazy("A moderator has renamed your event to “{name}”.")
    name: str


@dataclass(frozen=True)
class EventCancelledByRuling(RulingMessage, kind="event_cancelled_by_ruling"):
    text = gettext_lazy("A moderator has cancelled your event “{name}”.")
    name: str


# Privileges


@dataclass(frozen=True)
class GoldGranted(RulingMessage, kind="gold_granted_by_ruling"):
    last_day: str | None  # ISO 8601.
    has_wins_to_post_again: bool

    def sentence(self) -> str:
        if self.last_day:
            granted = _("A moderator has granted you Gold, until the end of {last_day}.")
        else:
            granted = _("A moderator has granted you Gold, with no end date.")
        advice = _(
            "Your earlier one-cell wins were posted as two-cell wins, and have to be posted again."
        )
        sentences = [granted, advice] if self.has_wins_to_post_again else [granted]
        return " ".join([*sentences, _("The reason: {reason}")])

    def placeholders(self) -> dict[str, Any]:
        last_day = self.last_day and day(date.fromisoformat(self.last_day))
        return super().placeholders() | {"last_day": last_day}

    def link(self) -> Link:
        if self.has_wins_to_post_again:
            return Link(reverse("post_all_again"), _("Post them again"))
        return Link(reverse("me"), _("See your standing"))


class GoldWithdrawn(RulingMessage, kind="gold_withdrawn"):
    text = gettext_lazy("A moderator has withdrawn the Gold that you were granted.")


@dataclass(frozen=True)
class BestRankReset(RulingMessage, kind="best_rank_reset"):
    text = gettext_lazy("A moderator has reset your best rank to {rank}.")
    rank: int

    def placeholders(self) -> dict[str, Any]:
        ranks = {"rank": Rank(self.rank).label, "gold_rank": GOLD_RANK.label}
        return super().placeholders() | ranks


class BestRankAndGoldReset(BestRankReset, kind="best_rank_and_gold_reset"):
    text = gettext_lazy(
        "A moderator has reset your best rank to {rank}. Reach {gold_rank} to earn Gold again."
    )


class ModeratorAppointed(RulingMessage, kind="moderator_appointed"):
    text = gettext_lazy("You are now a moderator.")

    def link(self) -> Link:
        return Link(reverse("admin:index"), _("See the queue"))


class ModeratorDismissed(RulingMessage, kind="moderator_dismissed"):
    text = gettext_lazy("You are no longer a moderator.")


@dataclass(frozen=True)
class ShutOutOfSector(RulingMessage, kind="shut_out_of_sector"):
    text = gettext_lazy(
        "Sector {sector} is now for {ranks}, so you can’t post there. You keep what you hold."
    )
    sector: int
    lowest_rank: int
    highest_rank: int

    def placeholders(self) -> dict[str, Any]:
        sector = Sector(lowest_rank=self.lowest_rank, highest_rank=self.highest_rank)
        return super().placeholders() | {"ranks": sector.who_may_play}

    def link(self) -> Link:
        return Link(Sector(number=self.sector).get_absolute_url(), _("See the sector"))


# Results


@dataclass(frozen=True)
class PostVoided(RulingMessage, kind="post_voided"):
    text = gettext_lazy("A moderator has voided your post to deal {deal}.")
    post: int
    deal: int

    def link(self) -> Link:
        return _post(self.post)


class PostRestored(PostVoided, kind="post_restored"):
    text = gettext_lazy("A moderator has restored your post to deal {deal}.")


@dataclass(frozen=True)
class FrameVoided(RulingMessage, kind="frame_voided"):
    text = gettext_lazy("A moderator has voided a club frame that you played.")
    frame: int

    def link(self) -> Link:
        return Link(Frame(pk=self.frame).get_absolute_url(), _("See the frame"))


class FrameRestored(FrameVoided, kind="frame_restored"):
    text = gettext_lazy("A moderator has restored a club frame that you played.")


@dataclass(frozen=True)
class GameVoided(RulingMessage, kind="game_voided"):
    text = gettext_lazy("A moderator has voided a game that you won.")
    play: int

    def link(self) -> Link:
        return Link(reverse("replay", args=[self.play]), _("See the deal"))


class GameRestored(GameVoided, kind="game_restored"):
    text = gettext_lazy("A moderator has restored a game that you won.")


class ResultsVoided(RulingMessage, kind="results_voided"):
    text = gettext_lazy("A moderator has voided your results.")


class ResultsRestored(RulingMessage, kind="results_restored"):
    text = gettext_lazy("A moderator has restored your results.")


@dataclass(frozen=True)
class FiguresChanged(StandingMessage, kind="figures_changed"):
    changes: list[tuple[str, int, int]]

    def sentence(self) -> str:
        return _("A moderator’s ruling on someone else’s result changed yours: {changes}.")

    def placeholders(self) -> dict[str, Any]:
        return {"changes": describe_figures(self.changes)}


def describe_figures(changes: Iterable[Sequence[Any]]) -> str:
    """Each change is a figure's name, with its old and new values."""
    return ", ".join(_describe_figure(*change) for change in changes)


def _describe_figure(name: str, *values: int) -> str:
    if name == "rank":
        was, now = (str(Rank(value).label) for value in values)
    elif name == "position":
        none = pgettext("position", "none")
        was, now = (str(Office(value).label) if value else none for value in values)
    else:
        was, now = (grouped(value) for value in values)
    cells = {field: cells for cells, field in WIN_FIELDS.items()}.get(name)
    wording = _("{cells}-cell wins {was} → {now}") if cells else _FIGURES[name]
    return wording.format(cells=cells, was=was, now=now)


_FIGURES = {
    "points": gettext_lazy("points {was} → {now}"),
    "games_held": gettext_lazy("games held {was} → {now}"),
    "rating": gettext_lazy("rating {was} → {now}"),
    "rank": gettext_lazy("rank {was} → {now}"),
    "position": gettext_lazy("position {was} → {now}"),
    "club_rating": gettext_lazy("club rating {was} → {now}"),
}


# Reports


@dataclass(frozen=True)
class ReportClosed(Message, kind="report_closed"):
    state: str  # A `Case.State`.
    post: int | None

    def sentence(self) -> str:
        return {
            "upheld": _("A moderator has upheld your report. Thank you."),
            "dismissed": _("A moderator has looked into your report, and took no action."),
            "reversed": _("A moderator has looked at your report again, and restored the result."),
        }[self.state]

    def link(self) -> Link:
        return _post(self.post) if self.post else _fair_play()
