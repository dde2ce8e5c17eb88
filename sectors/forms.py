from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from games.rules import SolutionError, score, text
from games.rules.replay import Win


class SolutionForm(forms.Form):
    """A pasted or uploaded solution. Once it is valid, `win` holds its score."""

    solution = forms.CharField(
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocapitalize": "none"}),
        help_text="Source, then destination: 3a 32 7h. At most 2,000 moves and 64 KB.",
    )
    file = forms.FileField(label="Or choose a text file", required=False)
    win: Win

    def __init__(self, deal: int, *args: Any) -> None:
        super().__init__(*args)
        self.deal = deal

    def clean(self) -> None:
        if self.errors:
            return
        typed: str = self.cleaned_data["solution"]
        upload: UploadedFile | None = self.cleaned_data["file"]
        try:
            if upload:
                uploaded = text.decode(upload.read(text.MAX_BYTES + 1))
                if not typed.strip():
                    # A browser forgets the chosen file, so its text goes into the box for mending.
                    self.data = {"solution": uploaded.replace("\0", "\ufffd")}
                typed = uploaded
            if not typed.strip():
                raise SolutionError("Paste a solution, or choose a file.")
            self.win = score(self.deal, typed)
        except SolutionError as error:
            self.add_error("file" if upload else "solution", str(error))
