"""A language in which every marked message is in Greek letters, so that any Latin word is unmarked.

It stands in for Greek, so that Django's own messages and its names of months are in Greek too.
"""

import re
import string
from html.parser import HTMLParser

import polib

CODE = "el"
_GREEK = "αβψδεφγηιξκλμνοπςρστθωϊχυζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
# Placeholders, tags and entities stay as they are.
_KEPT = re.compile(r"(%\(\w+\)\w|%\w|\{[^{}]*\}|<[^<>]*>|&\w+;)")
_READ_OUT = ("alt", "aria-label", "placeholder", "title", "data-alert", "data-text", "hx-confirm")
_NOT_PROSE = ("script", "style", "code", "kbd", "pre", "textarea")
_VOID = ("br", "hr", "img", "input", "link", "meta", "wbr", "source", "col")


def _in_greek(text):
    pieces = _KEPT.split(text)
    return "".join(each if at % 2 else each.translate(_LETTERS) for at, each in enumerate(pieces))


def write(folder, sources):
    """Make its catalogues in a folder for LOCALE_PATHS."""
    (folder / CODE / "LC_MESSAGES").mkdir(parents=True)
    for domain, source in sources.items():
        catalogue = polib.POFile()
        catalogue.metadata = {
            "Content-Type": "text/plain; charset=UTF-8",
            "Plural-Forms": "nplurals=2; plural=(n != 1);",
        }
        for entry in source:
            made = polib.POEntry(msgid=entry.msgid, msgctxt=entry.msgctxt)
            if entry.msgid_plural:
                made.msgid_plural = entry.msgid_plural
                made.msgstr_plural = {0: _in_greek(entry.msgid), 1: _in_greek(entry.msgid_plural)}
            else:
                made.msgstr = (
                    entry.msgid if entry.msgctxt == "date format" else _in_greek(entry.msgid)
                )
            catalogue.append(made)
        catalogue.save_as_mofile(folder / CODE / "LC_MESSAGES" / f"{domain}.mo")


class _Prose(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self._skipped = [], []

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        is_skipped = tag in _NOT_PROSE or values.get("translate") == "no" or "lang" in values
        is_skipped = (is_skipped and tag != "html") or any(self._skipped[-1:])
        if not is_skipped:
            self.texts += (values.get(name) or "" for name in _READ_OUT)
            if values.get("name") == "description":
                self.texts.append(values.get("content") or "")
        if tag not in _VOID:
            self._skipped.append(is_skipped)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            del self._skipped[-1:]

    def handle_data(self, data):
        if not any(self._skipped[-1:]):
            self.texts.append(data)


def prose_in(html):
    """What a person reads or hears, without code and whatever has `translate="no"` or a `lang`."""
    parser = _Prose()
    parser.feed(html)
    return [" ".join(text.split()) for text in parser.texts if text.strip()]


def has_latin_word(text, allowed=()):
    """Notation, such as `3a`, `75v2` or `QH`, has no word, and nor has an address."""
    for known in sorted(allowed, key=len, reverse=True):
        text = text.replace(known, " ")
    text = re.sub(r"https?://\S+|\b(?:[a-m]h|[A-Z]{2,4}|FreeCell)\b", " ", text)
    return bool(re.search(r"(?<![0-9])[A-Za-z]{2,}(?![0-9])", text))
