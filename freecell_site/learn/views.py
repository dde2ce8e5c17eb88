"""Every figure on these pages comes from the code or the setting that enforces it."""

import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.glossary import TERMS, Term
from freecell_site.learn import examples
from games.rules import score
from games.rules.deals import CLASSIC, MAX_DEAL
from games.rules.moves import MAX_MOVES
from games.rules.position import Position
from games.rules.text import MAX_BYTES
from games.services.plays import MOST_TYPED
from ratings.championship import ranks
from sectors.rules.points import POINTS

TOPICS = (
    *("runs", "strategy", "notation", "streaks", "championship"),
    *("choices", "questions", "glossary", "history"),
)


@require_safe
def page(request: HttpRequest, topic: str) -> HttpResponse:
    context = {
        "positions": examples.POSITIONS,
        "max_deal": MAX_DEAL,
        "idle_days": settings.FREECELL_STREAK_IDLE_DAYS,
    }
    if topic in _FIGURES:
        context |= _FIGURES[topic]()
    return render(request, f"learn/{topic}.html", context)


def _runs() -> dict[str, Any]:
    free = range(CLASSIC.cells + 1)
    limits = [
        [Position(((),) * columns, (None,) * cells).run_limit() for cells in free]
        for columns in range(3)
    ]
    return {"run_cells": free, "run_limits": limits}


@cache
def _notation() -> dict[str, Any]:
    return {
        "solved_deal": examples.SOLVED_DEAL,
        "solution": examples.SOLUTION,
        "solved": score(examples.SOLVED_DEAL, examples.SOLUTION),
        "max_kb": MAX_BYTES // 1024,
        "max_moves": MAX_MOVES,
        "most_typed": MOST_TYPED,
    }


def _championship() -> dict[str, Any]:
    return {
        "points": POINTS,
        "ranks": [(rank, row, ranks.top_of(rank)) for rank, row in ranks.REQUIREMENTS.items()],
        "gold_rank": ranks.GOLD_RANK,
        "gold": settings.FREECELL_GOLD,
        "paid_takes": settings.FREECELL_PAID_TAKES,
        "quiet_days": settings.FREECELL_QUIET_DAYS,
        "open_at_percent": settings.FREECELL_OPEN_AT_PERCENT,
    }


def _glossary() -> dict[str, Any]:
    def alphabetical(entry: tuple[str, Term]) -> str:
        """Accents are parted from their letters, so that Ü is filed under U."""
        return unicodedata.normalize("NFD", str(entry[1].word).casefold())

    return {"terms": sorted(TERMS.items(), key=alphabetical)}


_FIGURES: dict[str, Callable[[], dict[str, Any]]] = {
    "glossary": _glossary,
    "runs": _runs,
    "notation": _notation,
    "championship": _championship,
    "choices": _championship,
}
