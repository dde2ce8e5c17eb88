from django import forms

from common.fields import ParagraphField
from moderation.models import Case

DETAILS_LENGTH = 1000


class ReportForm(forms.Form):
    kind = forms.ChoiceField(
        label="What is wrong?", choices=Case.Complaint.choices, widget=forms.RadioSelect
    )
    details = ParagraphField(
        label="What did you notice?",
        max_length=DETAILS_LENGTH,
        help_text=f"Say which games or frames, if you can. Up to {DETAILS_LENGTH:,} characters.",
    )
