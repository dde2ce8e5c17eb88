"""Rulings on players' events, and on the schedules of the site's own."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS

from common.fields import LineField
from common.jobs import enqueue_on_commit
from events.forms import TermsForm
from events.models import Event, Schedule
from events.models.event import NAME_LENGTH
from events.services import hosting, schedules
from games.services import pools
from moderation import notifications
from moderation.models import Action
from moderation.rulings.base import PRIVATE, Refused, Ruling
from players.models import Player

MOST_SCHEDULES = 20
KEPT_IF_JOINED = "Its next event stays as it is if anyone has joined."


class EventRuling(Ruling[Event]):
    readers = "The host reads this"

    def parties(self) -> list[Player]:
        return [self.target.host] if self.target.host else []


class RenameEvent(EventRuling):
    slug, action = "rename", Action.RENAME_EVENT
    explanation = "For a name that is offensive or misleading."

    name = LineField(label="New name", max_length=NAME_LENGTH)

    def describe(self) -> Iterator[str]:
        yield f"Event {self.target.pk} is renamed “{self.cleaned_data['name']}”."

    def apply(self) -> None:
        hosting.rename(self.target, self.cleaned_data["name"])
        self.uphold_reports()
        self.notify_parties(notifications.EventRenamed(self.target.name))


class CancelEvent(EventRuling):
    slug, action = "cancel", Action.CANCEL_EVENT
    explanation = "Even if it is running. It gets no standings and no trophies."

    def unavailable_reason(self) -> str:
        return f"This event is {self.target.status}." if self.target.is_over else ""

    def describe(self) -> Iterator[str]:
        yield f"Event {self.target.pk} is cancelled."
        yield f"Players who are told: {self.target.entries.filter(is_removed=False).count():,}."

    def apply(self) -> None:
        hosting.cancel(self.target, even_if_running=True)
        self.uphold_reports()
        self.notify_parties(notifications.EventCancelledByRuling(self.target.name))


class AddSchedule(Ruling[Any], TermsForm):
    slug, action, readers = "add", Action.ADD_SCHEDULE, PRIVATE
    explanation = "The site hosts it. Its next event is always on the calendar."

    weekday = forms.TypedChoiceField(
        label="Day",
        choices=[("", "Every day"), *WEEKDAYS.items()],
        coerce=int,
        empty_value=None,
        required=False,
    )
    time = forms.TimeField(label="Start, in UTC", widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    field_order = ("name", "weekday", "time")

    def unavailable_reason(self) -> str:
        if self.target is None and Schedule.objects.count() >= MOST_SCHEDULES:
            return f"There are {MOST_SCHEDULES} recurring events. End one first."
        return ""

    def describe(self) -> Iterator[str]:
        new = self._schedule()
        if not pools.can_guarantee(new.variant):
            raise Refused(f"The site has no {new.variant} deal that is proved winnable.")
        options = ", one try" * new.one_try + ", blind" * new.blind
        yield (
            f"“{new}”: {new.get_weekday_display() or 'every day'} at {new.time:%H:%M} UTC, for "
            f"{new.minutes} minutes; {new.scoring}, {new.variant}{options}; "
            f"deals: {new.deal_count}."
        )
        if self.target:
            yield KEPT_IF_JOINED

    def apply(self) -> None:
        if self.target:
            schedules.withdraw_next(self.target)
        self._schedule().save()
        enqueue_on_commit("events.tasks.make_site_events")

    def _schedule(self) -> Schedule:
        times = {name: self.cleaned_data[name] for name in ("weekday", "time", "minutes")}
        return Schedule(pk=self.target and self.target.pk, **self.terms(), **times)


class ChangeSchedule(AddSchedule):
    slug, action = "change-terms", Action.CHANGE_SCHEDULE
    explanation = KEPT_IF_JOINED

    def __init__(self, moderator: Player | None, target: Schedule, data: Any = None) -> None:
        super().__init__(moderator, target, data)
        self.initial = forms.model_to_dict(target) | {"deals": target.deal_count}


class EndSchedule(Ruling[Schedule]):
    slug, action, readers = "end", Action.END_SCHEDULE, PRIVATE
    explanation = KEPT_IF_JOINED

    def describe(self) -> Iterator[str]:
        yield f"The site no longer hosts “{self.target}”."

    def apply(self) -> None:
        schedules.withdraw_next(self.target)
        Schedule.objects.filter(pk=self.target.pk).delete()
