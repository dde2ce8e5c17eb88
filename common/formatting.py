"""Numbers and scores as people say them, and the characters that nobody's words may hold."""

import re
from functools import lru_cache

from django.utils.formats import number_format
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

# With the marks that would turn the rest of a line back to front.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def grouped(number: float) -> str:
    """`12,345`, as the reader's language writes it."""
    return (
        str(number)
        if isinstance(number, int) and abs(number) < 1000
        else _grouped(number, get_language())
    )


@lru_cache(maxsize=4096, typed=True)
def _grouped(number: float, language: str) -> str:
    return number_format(number, force_grouping=True)


def cells_phrase(count: int) -> str:
    return ngettext("{count} cell", "{count} cells", count).format(count=count)


def moves_phrase(count: int) -> str:
    return ngettext("{count} move", "{count} moves", count).format(count=grouped(count))


def score_words(cells: int, moves: int) -> str:
    return _("{cells} and {moves}").format(cells=cells_phrase(cells), moves=moves_phrase(moves))


def minutes_and_seconds(milliseconds: int) -> str:
    """`12:05`."""
    minutes, seconds = divmod(max(milliseconds, 0) // 1000, 60)
    return f"{minutes}:{seconds:02}"


def time_left(seconds: int) -> str:
    """`12:05`, `3:12:05` or `2 d 3:12:05`, as static/js/live/countdowns.js writes it."""
    if seconds < 3600:
        return minutes_and_seconds(seconds * 1000)
    days, rest = divmod(seconds, 86400)
    clock = f"{rest // 3600}:{rest // 60 % 60:02}:{rest % 60:02}"
    return _("{days} d {clock}").format(days=days, clock=clock) if days else clock
