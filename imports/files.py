"""Splitting uploaded files into entries. Nothing is judged here."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from games.rules import SolutionError, entries
from games.rules.deals import MAX_DEAL
from imports import faults
from imports.models import MAX_BYTES, Entry

_NUMBER = re.compile(r"[0-9]+")


class File(NamedTuple):
    name: str
    contents: bytes


def digest_of(files: Sequence[File]) -> str:
    parts = sorted(sha256(f"{name}\0".encode() + contents).digest() for name, contents in files)
    return sha256(b"".join(parts)).hexdigest()


def entries_in(file: File) -> Iterator[Entry]:
    """Unsaved and unnumbered. A file that can't be read is one failed entry, with the reason."""
    try:
        found = entries.split(file.contents, max_bytes=MAX_BYTES)
        failure = {} if found else {"reason": faults.EMPTY_FILE}
    except SolutionError as error:
        found, failure = [], faults.fields_for(error)
    if failure:
        yield Entry(file_name=file.name, line=1, state=Entry.State.FAILED, **failure)
    # An attempt with no heading of its own is at the deal of the one before it.
    suggested = deal_in_name(file.name)
    for entry in found:
        is_named = entry.deal is not None or entry.deck is not None
        text = entry.text.replace("\0", "\ufffd")
        yield Entry(
            file_name=file.name, line=entry.line, text=text, deal=None if is_named else suggested
        )
        if is_named:
            suggested = entry.deal if entry.deal and entry.deal <= MAX_DEAL else None


def deal_in_name(name: str) -> int | None:
    """617 for `game-617.txt`, and for a second download of it, `game-617 (1).txt`."""
    match = _NUMBER.search(name)
    return int(match[0]) if match and 1 <= int(match[0]) <= MAX_DEAL else None
