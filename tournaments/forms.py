from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.models import Pace
from tournaments.rules import bracket


class LengthForm(forms.Form):
    best_of = forms.TypedChoiceField(
        label=_("Frames in a match"),
        choices=[(length, length) for length in bracket.LENGTHS],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Choose 1, 3 or 5 frames.")),
    )


class TableForm(LengthForm):
    size = forms.TypedChoiceField(
        label=_("Seats"),
        choices=[(size, size) for size in bracket.SIZES],
        coerce=int,
        initial=2,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), _("Choose 2, 4, 8 or 16 seats.")
        ),
    )
    field_order = ("size", "best_of")


class OpenForm(TableForm):
    by_link = forms.BooleanField(label=_("Only for those I send the link to"), required=False)


class PracticeForm(TableForm):
    pace = forms.ChoiceField(
        label=_("Pace"),
        choices=[*Pace.choices, ("mixed", pgettext_lazy("a computer's pace", "Mixed"))],
        initial=Pace.GENTLE,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Choose a pace.")),
    )

    @property
    def paces(self) -> list[str]:
        pace = self.cleaned_data["pace"]
        return Pace.values if pace == "mixed" else [pace]
