from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.functional import lazy
from django.utils.translation import gettext, gettext_lazy

from common.formatting import grouped
from games.rules import SolutionError, score, text
from games.rules.checking import Stop
from games.rules.moves import MAX_MOVES
from games.rules.replay import Win

# Text a little over the limit comes back to be trimmed. Anything longer is the wrong text.
MAX_BYTES_KEPT = text.MAX_BYTES + 64 * 1024
_BOXES = ("solution", "file_text")
_KILOBYTES = text.MAX_BYTES // 1024


def _how_to_write() -> str:
    advice = gettext("Source, then destination: 3a 32 7h. At most {moves} moves and {size} KB.")
    return advice.format(moves=grouped(MAX_MOVES), size=_KILOBYTES)


def _box(**options: Any) -> forms.CharField:
    widget = forms.Textarea(
        {"rows": 10, "spellcheck": "false", "autocapitalize": "none", "class": "code"}
    )
    return forms.CharField(required=False, strip=False, widget=widget, **options)


class SolutionForm(forms.Form):
    """A pasted or uploaded solution. Once it is valid, `win` holds its score.

    A browser forgets a chosen file, so the form shows the file's text in its place: in the box if
    that is empty, and otherwise in a second box, `file_text`. Then `use` names the box to post.
    """

    solution = _box(label=gettext_lazy("Solution"), help_text=lazy(_how_to_write, str)())
    file_text = _box(label=gettext_lazy("The file’s text"))
    file = forms.FileField(label=gettext_lazy("Or choose a text file"), required=False)
    win: Win
    stop: Stop | None = None

    def __init__(
        self,
        deal: int,
        data: Mapping[str, Any] | None = None,
        files: Mapping[str, Any] | None = None,
        *,
        initial: dict[str, str] | None = None,
    ) -> None:
        self.deal = deal
        self.texts = initial or {}
        self.unreadable: dict[str, str] = {}
        if data is not None:
            self.texts, self.unreadable = _read(data, files or {})
        self.use = data.get("use") if data else None
        super().__init__(None if data is None else self.texts, initial=initial)
        self.has_two_texts = "file_text" in self.texts
        del self.fields["file" if self.has_two_texts else "file_text"]

    def clean(self) -> None:
        for field, reason in self.unreadable.items():
            self.add_error(field if field in self.fields else None, reason)
        if self.errors:
            return
        if not "".join(self.texts.values()).strip():
            self.add_error("solution", gettext("Paste a solution, or choose a file."))
            return
        chosen = self.use if self.has_two_texts else "solution"
        if chosen not in self.texts:
            raise forms.ValidationError(
                gettext(
                    "The box and the file hold different text, so nothing is posted yet. "
                    "Both are below: choose which to post."
                )
            )
        try:
            self.win = score(self.deal, self.texts[chosen])
        except SolutionError as error:
            self.add_error(chosen, error.sentence(gettext))
            self.stop = error.stop


def text_to_give_back(data: Mapping[str, Any], files: Mapping[str, Any]) -> str:
    """The solution in a form that couldn't be handled, for an error page to show."""
    texts, _ = _read(data, files)
    return texts.get(data.get("use", "")) or texts.get("solution", "")


def _read(
    data: Mapping[str, Any], files: Mapping[str, Any]
) -> tuple[dict[str, str], dict[str, str]]:
    """By field: the different texts that were sent, and why any other was dropped."""
    sent = {field: data.get(field, "") for field in _BOXES}
    unreadable = {}
    for field, typed in sent.items():
        if len(typed.encode(errors="replace")) > MAX_BYTES_KEPT:
            sent[field] = ""
            unreadable[field] = gettext(
                "A solution can be at most {size} KB. That text is too long to show here again."
            ).format(size=_KILOBYTES)
    if upload := files.get("file"):
        try:
            sent["file_text"] = _text_of(upload)
        except SolutionError as error:
            unreadable["file"] = error.sentence(gettext)
    if not sent["file_text"].strip():
        del sent["file_text"]
    elif not sent["solution"].strip():
        del sent["solution"]
    found = [each.replace("\0", "\ufffd") for each in sent.values() if each]
    # A browser sends the lines of a box with CRLF, whatever was pasted into it.
    if len({tuple(each.strip().splitlines()) for each in found}) == 1:
        found = found[:1]
    return dict(zip(_BOXES, found, strict=False)), unreadable


def _text_of(upload: UploadedFile) -> str:
    upload.seek(0)
    contents = text.decode(upload.read(text.MAX_BYTES + 1))
    if not contents.strip():
        raise SolutionError(gettext("That file is empty."))
    return contents
