import re

from django import forms
from django.utils.translation import gettext_lazy as _

from common.fields import LineField, ParagraphField, is_visible
from common.formatting import CONTROLS
from community.models.comment import TEXT_LENGTH
from community.models.team import DESCRIPTION_LENGTH, NAME_LENGTH


class CommentField(forms.CharField):
    """It keeps its line breaks, but at most one empty line together."""

    def to_python(self, value: object) -> str:
        lines = (super().to_python(value) or "").splitlines()
        text = "\n".join(" ".join(CONTROLS.sub(" ", line).split()) for line in lines)
        return re.sub(r"\n{3,}", "\n\n", text).strip() if is_visible(text) else ""


class CommentForm(forms.Form):
    text = CommentField(
        label=_("Your comment"),
        max_length=TEXT_LENGTH,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
        error_messages={"required": _("Write something first.")},
    )


class TeamForm(forms.Form):
    name = LineField(label=_("Name"), max_length=NAME_LENGTH)
    description = ParagraphField(
        label=_("About the team"), max_length=DESCRIPTION_LENGTH, required=False
    )
    by_request = forms.BooleanField(
        label=_("A leader must accept each new member"),
        required=False,
        help_text=_("Whoever has your invitation link still joins at once."),
    )


class LeagueForm(forms.Form):
    name = LineField(label=_("Name"), max_length=NAME_LENGTH)
