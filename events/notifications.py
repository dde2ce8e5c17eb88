from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from django.urls import reverse
from django.utils.translation import gettext as _

from common.templatetags.times import local_text
from events.models import Event
from events.models.event import SITE_EVENT_NAMES
from players.notifications import Link, MailTopic, Message


@dataclass(frozen=True)
class EventMessage(Message):
    event: int
    name: str
    starts_at: str  # ISO 8601.

    @classmethod
    def about(cls, event: Event, **more: Any) -> Self:
        return cls(event.pk, event.name, event.starts_at.isoformat(), **more)

    def placeholders(self) -> dict[str, Any]:
        name = _(self.name) if self.name in SITE_EVENT_NAMES else self.name
        return {"name": name, "start": local_text(datetime.fromisoformat(self.starts_at))}

    def link(self) -> Link:
        return Link(reverse("event", args=[self.event]), _("See the event"))


class EventStarting(EventMessage, kind="event_starting"):
    mail_topic = MailTopic.EVENT

    def sentence(self) -> str:
        return _("“{name}” is about to start: {start}.")


class EventMoved(EventMessage, kind="event_moved"):
    mail_topic = MailTopic.EVENT

    def sentence(self) -> str:
        return _("“{name}” has a new start: {start}.")


class EventChanged(EventMessage, kind="event_changed"):
    def sentence(self) -> str:
        return _("The host has changed the terms of “{name}”.")


class EventCancelled(EventMessage, kind="event_cancelled"):
    mail_topic = MailTopic.EVENT

    def sentence(self) -> str:
        return _("“{name}” has been cancelled.")


class RemovedFromEvent(EventMessage, kind="event_removal"):
    def sentence(self) -> str:
        return _("The host has removed you from “{name}”.")

    def link(self) -> Link:
        return Link(reverse("events"), _("Find another event"))


@dataclass(frozen=True)
class EventTrophy(EventMessage, kind="event_trophy"):
    place: int

    def sentence(self) -> str:
        return (
            _("You won “{name}”. The trophy is on your page."),
            _("You came second in “{name}”. The trophy is on your page."),
            _("You came third in “{name}”. The trophy is on your page."),
        )[self.place - 1]
