"""Taking a table through its matches to a winner. Callers hold the club's lock."""

from datetime import datetime

from tournaments.models import Ending, Frame, Match, Seat, Status, Table, Unrated
from tournaments.notifications import MatchReady
from tournaments.rules import bracket
from tournaments.services import frames
from tournaments.services.updates import invalidate_table, notify_on_commit, withdraw_invitation


def begin(table: Table, last_in: Seat, now: datetime) -> None:
    table.status, table.started_at = Status.RUNNING, now
    table.save(update_fields=["status", "started_at"])
    table.seats.update(idle_at=None)
    withdraw_invitation(table)
    matches = [Match(table=table, round=at, slot=slot) for at, slot in bracket.matches(table.size)]
    opening = matches[: table.size // 2]
    for match, seats in zip(opening, bracket.opening_round(list(table.seats.all())), strict=True):
        match.first, match.second = seats
        match.winner = None if match.second else match.first
    Match.objects.bulk_create(matches)
    for match in opening:
        if match.winner:
            _promote_winner(match, match.winner, now, last_in)
        else:
            _next_frame(match, last_in, now)


def advance(frame: Frame, now: datetime) -> None:
    """A frame has just ended: go on to the next, or to the next round."""
    match, winner = frame.match, frame.winner
    assert winner
    invalidate_table(frame.table_id)
    won = match.frames.filter(winner=winner).count()
    if frame.unrated != Unrated.FORFEIT and won < bracket.majority(frame.table.best_of):
        _next_frame(match, winner, now)
    elif Match.objects.filter(pk=match.pk, winner=None).update(winner=winner):
        Seat.objects.filter(races__frame=frame).exclude(pk=winner.pk).update(held=False)
        _promote_winner(match, winner, now, winner)


def forfeit_if_left(frame: Frame, now: datetime) -> bool:
    """End the match, if either side of a frame that hasn't started has given up their seat."""
    held = list(frame.racers.values_list("seat__held", flat=True))
    if all(held):
        return False
    frames.forfeit(frame, held, Ending.LEFT, now)
    advance(frame, now)
    return True


def _promote_winner(match: Match, winner: Seat, now: datetime, last_in: Seat) -> None:
    table = match.table
    if match.round == bracket.rounds(table.size):
        table.status, table.winner, table.finished_at = Status.FINISHED, winner, now
        table.save(update_fields=["status", "winner", "finished_at"])
        table.seats.update(held=False)
        return
    round_number, slot, is_first = bracket.onward(match.round, match.slot)
    onward = table.matches.get(round=round_number, slot=slot)
    setattr(onward, "first" if is_first else "second", winner)
    onward.save()
    if onward.first_id and onward.second_id:
        _next_frame(onward, last_in, now)


def _next_frame(match: Match, last_in: Seat, now: datetime) -> None:
    """`last_in` has only just sat down or won, and so needs no notification."""
    seats = list(Seat.objects.filter(pk__in=(match.first_id, match.second_id)))
    frame = frames.begin_ready_check(match, seats, now)
    if not all(seat.held for seat in seats):
        forfeit_if_left(frame, now)
    elif frame.number == 1 and not match.table.is_practice:
        for seat in seats:
            if seat.player_id and seat != last_in:
                notify_on_commit(seat.player_id, MatchReady(match.table_id))
