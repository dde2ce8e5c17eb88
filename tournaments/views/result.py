"""A finished frame: who took it and why, what it did to both ratings, and both replays."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from games.board import replay
from games.rules.deals import CLASSIC, read_deck
from games.rules.moves import read_moves
from games.rules.position import Position
from ratings.club import arithmetic
from tournaments.models import Frame, Racer
from tournaments.rules import bracket, computers
from tournaments.services import frames


@require_safe
def result(request: HttpRequest, frame_id: int) -> HttpResponse:
    found = Frame.objects.select_related("table", "match", "winner__player", "result")
    frame = get_object_or_404(found, pk=frame_id)
    if frame.finished_at is None:
        return redirect(frame.table)
    changes = {each.player_id: each for each in frame.result.changes.all()} if frame.result else {}
    length_ms = frame.elapsed_ms(frame.finished_at)
    sides = []
    for racer in frames.racers_of(frame):
        cards_home = racer.cards_home(length_ms)
        sides.append(
            {
                "seat": racer.seat,
                "cards_home": cards_home,
                "reached_ms": racer.times[cards_home - 1] if cards_home else None,
                "change": changes.get(racer.seat.player_id or 0),
                **_replay(frame, racer, cards_home),
            }
        )
    context = {
        "frame": frame,
        "table": frame.table,
        "round_players": bracket.players_in(frame.table.size, frame.match.round),
        "siblings": frame.match.frames.exclude(finished_at=None).order_by("number"),
        "sides": sides,
        "loser": next(side["seat"] for side in sides if side["seat"] != frame.winner),
        "length_ms": length_ms,
        "club": arithmetic,
    }
    return render(request, "tournaments/result.html", context)


def _replay(frame: Frame, racer: Racer, cards_home: int) -> dict[str, Any]:
    title = str(racer.seat)
    if play := racer.play:
        return replay.replay_context(
            play.start_position,
            play.win().line if play.is_won and cards_home == 52 else play.moves,
            title=title,
            timings=play.timings,
            source=f"replay:{play.pk}",
            may_review=True,
        )
    if frame.solution and racer.seat.is_computer:
        start = Position.dealt(read_deck(frame.layout), CLASSIC)
        moves = computers.played_by(read_moves(frame.solution), cards_home)
        return replay.replay_context(start, moves, title=title)
    return {}
