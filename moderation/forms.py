from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from common.fields import ParagraphField
from common.formatting import grouped
from moderation.models import Case

DETAILS_LENGTH = 1000


class ReportForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What is wrong?"), choices=Case.Complaint.choices, widget=forms.RadioSelect
    )
    details = ParagraphField(label=_("What did you notice?"), max_length=DETAILS_LENGTH)

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.fields["details"].help_text = ngettext(
            "Say which games or frames, if you can. Up to {count} character.",
            "Say which games or frames, if you can. Up to {count} characters.",
            DETAILS_LENGTH,
        ).format(count=grouped(DETAILS_LENGTH))
