"""What a page needs in order to show a replay.

It includes `games/_replay_head.html` once, and `games/_replay.html` for each replay.
"""

import json
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from common.pages import whole_number
from games.rules.deals import Variant
from games.rules.levels import LEVELS
from games.rules.moves import Move, write_moves
from games.rules.position import Position


def replay_context(
    start_position: Position,
    moves: Sequence[Move],
    *,
    title: str,
    timings: Sequence[int] | None = None,
    source: str | None = None,
    is_own: bool = False,
    may_review: bool = False,
    download_url: str | None = None,
) -> dict[str, Any]:
    """`{"replay": …}`. For a second on the page: `{% include … with replay=other.replay %}`.

    `timings` are in milliseconds, one for each move. With a `source`, as
    `games.lines.sources` names them, it can be opened on the board, and perhaps reviewed.
    """
    piles = [(place, start_position.pile(place)) for place in start_position.places]
    setup = {"piles": piles, "home": start_position.home, "moves": list(map(str, moves))}
    if timings and len(timings) == len(moves):
        setup["timings"] = list(timings)
    replay = {
        "title": title,
        "position": start_position,
        "length": len(moves),
        "solution": write_moves(moves),
        "setup": json.dumps(setup, separators=(",", ":")),
        "source": source,
        "is_own": is_own,
        "may_review": may_review and bool(source and moves),
        "download_url": download_url,
    }
    return {"replay": replay}


def practice_url(
    variant: Variant,
    *,
    deal: int | None = None,
    game: int | None = None,
    layout: str = "",
    level: int | None = None,
) -> str:
    """Where to practise the first that is given: a numbered `deal`, the secret layout of the Play
    whose id is `game`, or a stored `layout`. New games from there have that `level`.
    """
    given = {"deal": deal, "game": game, "layout": layout}
    which = next(({name: value} for name, value in given.items() if value), {})
    size = {"columns": variant.columns, "cells": variant.cells}
    query = urlencode({**which, **size, **({"level": level} if level else {})})
    return f"{reverse('practice')}?{query}"


def asked_level(request: HttpRequest) -> int | None:
    return whole_number(request.GET.get("level", ""), LEVELS[0], LEVELS[-1])
