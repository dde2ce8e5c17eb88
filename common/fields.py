"""Form fields for words that people type, and that others will read."""

from django import forms

from common.formatting import CONTROLS

# Letters and signs that are drawn as nothing.
_BLANKS = " \u115f\u1160\u2800\u3164\uffa0\ufe0f"


class LineField(forms.CharField):
    """Kept as one plain line."""

    def to_python(self, value: object) -> str:
        words = " ".join(CONTROLS.sub(" ", super().to_python(value) or "").split())
        return words if is_visible(words) else ""


class ParagraphField(LineField):
    widget = forms.Textarea({"rows": 3})


def is_visible(text: str) -> bool:
    """False for what only looks empty, such as zero-width spaces."""
    return any(each.isprintable() and each not in _BLANKS for each in text)
