"""What a page needs in order to show the board.

{% block head %}{% include "games/_board_head.html" %}{% endblock %}
{% block main_class %}play-page{% endblock %}
{% block content %}
  <header class="play-head"><h1>…</h1> …</header>
  {% include "games/_board.html" %}
  <div class="play-side">the page's own panels</div>
{% endblock %}

Its moves go to a view that ends in `answer_moves` or `answer_attempt_moves` of `games.board.sync`,
and that is decorated with `games.board.refusals.explain_not_found`.
"""

import json
from functools import reduce
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games import preferences
from games.board import plain_forms
from games.board.sync import outcome_of, state_of, tree_state
from games.models import Play
from games.practice import Practice
from games.rules.deals import CLASSIC
from games.rules.position import Position
from games.rules.turns import MAX_TEXT
from games.services import plays

LONGEST_RUN = 13


def board_context(
    request: HttpRequest,
    play: Play,
    *,
    moves_url: str,
    record: tuple[int, int] | None = None,
    record_label: str = "",
    page_url: str | None = None,
    timer: bool = True,
) -> dict[str, Any]:
    """The context for `games/_board.html`. `play` may be unsaved: see `games.services.attempts`.

    `record` is (cells, moves). `page_url` is an address that shows this game even when it is
    over, if the present one wouldn't. `timer=False` is for a page with a clock of its own.
    """
    chosen, mode = preferences.of(request), play.mode
    allows_undo = mode.allows_undo(play)
    progress = play.progress()
    position = progress.position
    if play.is_won:
        position = reduce(Position.play, position.finish(), position)
    setup = {
        "deal": play.deal,
        "layout": play.layout,
        "columns": play.columns,
        "cells": play.cells,
        "autoplay": chosen.autoplay,
        "state": state_of(play) | (tree_state(request, play) if mode.keeps_lines else {}),
        "kind": mode.kind,
        "allowsUndo": allows_undo,
        "keepsLines": mode.keeps_lines,
        "cellCounts": list(mode.cell_counts),
        "pageUrl": page_url,
        "by": request.user.pk or "",
        "readerUrl": reverse("read-moves"),
        "mostTyped": plays.MOST_TYPED,
        "pasteRefusal": "" if play.mode.accepts_pasted(play) else plain_forms.no_pasting(),
        "clock": {
            "spent": play.spent_ms,
            "idle": plays.idle_ms(play, timezone.now()),
            "pause": plays.LONGEST_PAUSE_MS,
        },
    }
    refusal = plain_forms.pop_refusal(request, play)
    is_stuck = play.is_open and next(position.legal_moves(), None) is None
    if_stuck = _("No moves left. Undo, or restart.") if allows_undo else _("No moves left.")
    board = {
        "play": play,
        "setup": json.dumps(setup, separators=(",", ":")),
        "moves_url": moves_url,
        "page_url": page_url or request.get_full_path(),
        "position": position,
        "progress": progress,
        **_limits(position),
        "record": record,
        # Translators: The label of the score that the player is trying to better.
        "record_label": record_label or _("To beat"),
        "outcome": outcome_of(request, play),
        "refusal": refusal,
        "notice": refusal.get("why") or (if_stuck if is_stuck else ""),
        "preferences": chosen,
        "lines": mode.keeps_lines,
        "has_timer": timer,
        "longest_text": MAX_TEXT,
    }
    return {"board": board}


def position_context(
    request: HttpRequest,
    position: Position,
    *,
    moves_url: str = "",
    record: tuple[int, int] | None = None,
    **setup: object,
) -> dict[str, Any]:
    """A board with no game on the server, which the page's own script mounts with `setup`."""
    # Any unplayed game gives the board its figures and preferences.
    unplayed = plays.dealt(Practice.kind, CLASSIC, deal=1)
    context = board_context(request, unplayed, moves_url=moves_url, record=record, timer=False)
    piles = [(place, position.pile(place)) for place in position.places]
    context["board"] |= _limits(position) | {
        "position": position,
        "setup": json.dumps({"piles": piles, "home": position.home, "record": record, **setup}),
        "lines": None,
        "is_position": True,
    }
    return context


def _limits(position: Position) -> dict[str, Any]:
    return {
        "limit": min(position.run_limit(), LONGEST_RUN),
        "limit_to_empty": min(position.run_limit(to_empty_column=True), LONGEST_RUN),
    }
