"""The places where people can comment. Each kind says who may read there, and what is contested."""

from abc import ABC, abstractmethod
from datetime import date
from functools import cached_property
from typing import Any, ClassVar, Self

from django.urls import reverse
from django.utils.translation import gettext as _

from common.templatetags.times import day
from community.models import Role, Team
from community.selectors import teams
from daily.models import Daily, today
from events import selectors as events
from events.models import Event
from games import modes
from games.models import Play
from games.rules.deals import CLASSIC, MAX_DEAL, numbered_deck
from players.models import Player
from tournaments.models import Table


class Thread(ABC):
    # Stored in `Comment.thread`, and never changed once released.
    kind: ClassVar[str]
    can_be_muted: ClassVar[bool] = False
    has_pins: ClassVar[bool] = False

    def __init__(self, subject: Any) -> None:
        self.subject = subject

    @classmethod
    @abstractmethod
    def find(cls, name: Any) -> Self | None:
        """By the `name` in its address or its key."""

    @property
    def name(self) -> object:
        return self.subject.pk

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"

    @cached_property
    def url(self) -> str:
        """Of the comments alone."""
        return reverse(f"{self.kind}-comments", args=[self.name]) + self.query

    @property
    def query(self) -> str:
        """What an address needs for a reader who has come by a secret link."""
        return ""

    @property
    def page_url(self) -> str:
        return str(self.subject.get_absolute_url())

    @property
    def title(self) -> str:
        return str(self.subject)

    def may_read(self, player: Player | None, key: str = "") -> bool:
        """Whoever may read may write, once logged in."""
        return True

    def may_moderate(self, player: Player) -> bool:
        """Whether they may delete and pin others' comments here."""
        return False

    def is_contested(self) -> bool:
        return False

    def shows(self, play: Play) -> bool:
        """Whether all its readers may see a game that isn't public."""
        return False


class DealThread(Thread):
    kind = "deal"

    @classmethod
    def find(cls, name: Any) -> Self | None:
        return cls(int(name)) if 1 <= int(name) <= MAX_DEAL else None

    @property
    def name(self) -> object:
        return self.subject

    @property
    def page_url(self) -> str:
        return reverse("game", args=[self.subject])

    @property
    def title(self) -> str:
        return _("Deal {deal}").format(deal=self.subject)

    def is_contested(self) -> bool:
        deck = numbered_deck(self.subject)
        return any(mode.contests(deck, self.subject, CLASSIC.columns) for mode in modes.registry)


class DailyThread(Thread):
    """Only a day that is over has one."""

    kind = "daily"

    @classmethod
    def find(cls, name: Any) -> Self | None:
        daily = Daily.objects.filter(day=name, day__lt=today()).first()
        return cls(daily) if daily else None

    @property
    def name(self) -> date:
        return self.subject.day

    @property
    def title(self) -> str:
        return _("Deal of the day, {day}").format(day=day(self.subject.day))


class EventThread(Thread):
    kind = "event"

    @classmethod
    def find(cls, name: Any) -> Self | None:
        event = Event.objects.filter(pk=name).first()
        return cls(event) if event else None

    @property
    def query(self) -> str:
        return str(self.subject.query)

    def may_read(self, player: Player | None, key: str = "") -> bool:
        return events.may_see(self.subject, player, key)

    def is_contested(self) -> bool:
        return not self.subject.is_over

    def shows(self, play: Play) -> bool:
        opening = events.opening_of(play)
        is_ours = opening is not None and opening.deal.event == self.subject
        return is_ours and self.subject.is_over and not play.is_open


class TableThread(Thread):
    kind = "table"
    can_be_muted = True

    @classmethod
    def find(cls, name: Any) -> Self | None:
        table = Table.objects.filter(pk=name, is_practice=False).first()
        return cls(table) if table else None

    @property
    def title(self) -> str:
        return _("Table {number}").format(number=self.name)

    def is_contested(self) -> bool:
        return self.subject.finished_at is None


class TeamThread(Thread):
    kind = "team"
    has_pins = True

    @classmethod
    def find(cls, name: Any) -> Self | None:
        team = Team.objects.filter(pk=name, closed_at=None).first()
        return cls(team) if team else None

    def may_read(self, player: Player | None, key: str = "") -> bool:
        return (teams.role_in(self.subject.pk, player) or 0) >= Role.MEMBER

    def may_moderate(self, player: Player) -> bool:
        return (teams.role_in(self.subject.pk, player) or 0) >= Role.LEADER

    def shows(self, play: Play) -> bool:
        opening = events.opening_of(play)
        if opening is None or not self.subject.events.filter(pk=opening.deal.event_id).exists():
            return False
        return EventThread(opening.deal.event).shows(play)


_ALL: tuple[type[Thread], ...] = (DealThread, DailyThread, EventThread, TableThread, TeamThread)
KINDS = {thread.kind: thread for thread in _ALL}


def by_key(key: str) -> Thread | None:
    """None if what it was about has gone."""
    kind, name = key.split(":")
    return KINDS[kind].find(name)


def topic_of(key: str) -> str:
    return f"comments:{key}"
