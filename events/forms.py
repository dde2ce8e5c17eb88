from datetime import UTC, datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common import zones
from common.fields import LineField
from events.audiences import audiences
from events.models import Event, Scoring, Visibility
from events.models.event import DEAL_COUNTS, FURTHEST_AHEAD, MINUTES, NAME_LENGTH
from games.rules.deals import CELL_COUNTS, CLASSIC, COLUMN_COUNTS
from players.models import Player

# A start that passed while the form was being filled in is allowed.
JUST_PASSED = timedelta(minutes=5)
FIXED_NAME = _("A moderator gave it this name, and only a moderator can change it.")


def _number(allowed: range, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=allowed[0], max_value=allowed[-1], **options)


class LocalTimeField(forms.DateTimeField):
    def to_python(self, value: Any) -> datetime | None:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            reason = gettext("The clocks change then, so that time is unclear. Choose another.")
            raise forms.ValidationError(reason, error.code) from error


class TermsForm(forms.Form):
    """What a player's event shares with the site's own."""

    name = LineField(label=_("Name"), max_length=NAME_LENGTH)
    minutes = _number(
        MINUTES,
        label=_("Length in minutes"),
        initial=30,
        help_text=_("From 10 minutes to 7 days. A day has 1,440."),
    )
    deals = _number(DEAL_COUNTS, label=_("Number of deals"), initial=5)
    scoring = forms.ChoiceField(
        label=_("Scoring"),
        choices=[
            (Scoring.RACE, _("Race: most deals won, then least time")),
            (Scoring.ECONOMY, _("Economy: most deals won, then fewest cells and moves")),
        ],
        initial=Scoring.RACE,
        widget=forms.RadioSelect,
    )
    columns = _number(COLUMN_COUNTS, label=_("Columns"), initial=CLASSIC.columns, required=False)
    cells = _number(CELL_COUNTS, label=_("Free cells"), initial=CLASSIC.cells, required=False)
    one_try = forms.BooleanField(label=_("One try: no undo and no restart"), required=False)
    blind = forms.BooleanField(label=_("Blind: no standings until the end"), required=False)

    def terms(self) -> dict[str, Any]:
        """Values for `events.models.event.Terms`."""
        given = self.cleaned_data
        return {name: given[name] for name in ("name", "scoring", "one_try", "blind")} | {
            "deal_count": given["deals"],
            "columns": given["columns"] or CLASSIC.columns,
            "cells": given["cells"] or CLASSIC.cells,
        }


class EventForm(TermsForm):
    starts_at = LocalTimeField(
        label=_("Start"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        error_messages={"invalid": _("Give a date and a time, such as 2030-05-17 19:00.")},
    )
    audience = forms.ChoiceField(label=_("Who can join"), required=False)
    # The zone that the page named, which the cookie may since have stopped naming.
    zone = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)

    field_order = ("name", "starts_at", "minutes", "deals", "scoring", "audience")
    SELDOM_CHANGED = ("columns", "cells", "one_try", "blind")

    def __init__(self, host: Player, data: Any = None, event: Event | None = None) -> None:
        super().__init__(data)
        zone = zones.find(self.data.get("zone", "")) or timezone.get_current_timezone()
        self.time_zone = zone
        self.initial["zone"] = str(zone)
        self.fields["starts_at"].help_text = gettext(
            "In your time zone, {zone}. Up to {days} days ahead."
        ).format(zone=str(zone).replace("_", " "), days=FURTHEST_AHEAD.days)
        if event:
            del self.fields["audience"]
            if event.has_fixed_name or host.is_muted:
                self.fields["name"].disabled = True
            if event.has_fixed_name:
                self.fields["name"].help_text = FIXED_NAME
            self.initial.update(forms.model_to_dict(event))
            self.initial.update(minutes=event.minutes, deals=event.deal_count)
        else:
            hour = timezone.localtime().replace(minute=0, second=0, microsecond=0)
            self.initial["starts_at"] = hour.astimezone(UTC) + timedelta(hours=2)
            field: Any = self.fields["audience"]
            field.choices = [
                (Visibility.PUBLIC, gettext("Anyone")),
                (Visibility.LINK, gettext("Anyone with the link")),
                *(choice for audience in audiences for choice in audience.choices(host)),
            ]

    def full_clean(self) -> None:
        with timezone.override(self.time_zone):
            super().full_clean()

    def clean_starts_at(self) -> datetime:
        start: datetime = self.cleaned_data["starts_at"]
        now = timezone.now()
        if start < now - JUST_PASSED:
            raise forms.ValidationError(gettext("That time has passed."))
        if start > now + FURTHEST_AHEAD:
            too_far = gettext("An event can be at most {days} days ahead.")
            raise forms.ValidationError(too_far.format(days=FURTHEST_AHEAD.days))
        return start.astimezone(UTC)

    def event(self) -> Event:
        """Unsaved."""
        start, audience = self.cleaned_data["starts_at"], self.cleaned_data.get("audience")
        is_open = audience in (None, "", Visibility.PUBLIC, Visibility.LINK)
        return Event(
            **self.terms(),
            starts_at=start,
            ends_at=start + timedelta(minutes=self.cleaned_data["minutes"]),
            visibility=(audience or Visibility.PUBLIC) if is_open else Visibility.MEMBERS,
        )

    def usual_fields(self) -> list[forms.BoundField]:
        return [each for each in self.visible_fields() if each.name not in self.SELDOM_CHANGED]

    def further_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.SELDOM_CHANGED]

    def has_further_choices(self) -> bool:
        usual = (CLASSIC.columns, CLASSIC.cells, False, False)
        return any(
            field.errors or str(field.value() or value) != str(value)
            for field, value in zip(self.further_fields(), usual, strict=True)
        )
