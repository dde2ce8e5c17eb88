import re

from django import forms

# With the marks that would turn the rest of a line back to front.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Words(forms.CharField):
    """A few sentences that someone types, kept as one plain paragraph."""

    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: object) -> str:
        return " ".join(_CONTROLS.sub(" ", super().to_python(value) or "").split())
