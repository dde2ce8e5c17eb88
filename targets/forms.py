"""The target list's order and filters, read from its address."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from players.models import Player
from players.models.player import NAME_LENGTH
from sectors.formatting import points_phrase
from sectors.rules import numbering

SORTS = {
    "": gettext_lazy("Most points on offer"),
    "gap": gettext_lazy("Widest gap to par"),
    "oldest": gettext_lazy("Oldest record"),
    "newest": gettext_lazy("Newest record"),
    "holder": gettext_lazy("Holder’s name"),
    "sector": gettext_lazy("Sector and number"),
}
GOALS = {
    "": pgettext_lazy("goal", "Any"),
    "lead": gettext_lazy("Wins me the group’s lead"),
    "rank": gettext_lazy("Completes my next rank"),
}
GAPS = {
    "": pgettext_lazy("gap to par", "Any"),
    "cell": gettext_lazy("A cell or more"),
    "wide": gettext_lazy("10 moves or more"),
    "narrow": gettext_lazy("Under 10 moves"),
}
HOLDERS = {
    "": gettext_lazy("Anyone but me"),
    "nobody": gettext_lazy("Nobody"),
    "rival": gettext_lazy("Another player"),
    "lost": gettext_lazy("Taken from me"),
    "me": gettext_lazy("Me"),
}
AGES = {
    "": pgettext_lazy("age of a record", "Any"),
    "new": gettext_lazy("Under a day"),
    "day": gettext_lazy("Over a day"),
    "week": gettext_lazy("Over a week"),
    "month": gettext_lazy("Over 30 days"),
}
_MAIN_FIELDS = ("sort", "goal")


def _least_points() -> list[tuple[Any, str]]:
    amounts = [
        (points, _("{points} or more").format(points=points_phrase(points)))
        for points in (1, 8, 32, 128, 512)
    ]
    return [("", pgettext("points on offer", "Any")), *amounts]


class TargetForm(forms.Form):
    """Every field may be left out."""

    sort = forms.ChoiceField(label=gettext_lazy("Sort by"), choices=SORTS, required=False)
    goal = forms.ChoiceField(label=gettext_lazy("Goal"), choices=GOALS, required=False)
    points = forms.TypedChoiceField(
        label=gettext_lazy("Points on offer"), choices=_least_points, coerce=int, required=False
    )
    gap = forms.ChoiceField(label=gettext_lazy("Gap to par"), choices=GAPS, required=False)
    held = forms.ChoiceField(label=gettext_lazy("Held by"), choices=HOLDERS, required=False)
    holder = forms.CharField(
        label=gettext_lazy("Holder’s name"), max_length=NAME_LENGTH, required=False
    )
    age = forms.ChoiceField(label=gettext_lazy("Age of the record"), choices=AGES, required=False)
    sector = forms.IntegerField(
        label=gettext_lazy("Sector"), min_value=1, max_value=numbering.LAST_SECTOR, required=False
    )

    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _MAIN_FIELDS]

    def filters(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in _MAIN_FIELDS]

    def is_filtered(self) -> bool:
        return any(name not in _MAIN_FIELDS for name in self.changed_data)

    def clean_holder(self) -> Player | None:
        name = self.cleaned_data["holder"].removeprefix("@")
        holder = Player.objects.named(name).first() if name else None
        if name and not holder:
            raise forms.ValidationError(_("No player has that name."))
        return holder
