"""Requests that arrive together, each on a connection of its own."""

import threading
from functools import partial

import pytest

from ratings.models import ClubResult
from tests.cast import together
from tournaments import deadlines, racing, seating
from tournaments.models import Phase, Seat, Status, Table
from tournaments.tests.club import (
    Club,
    assert_rebuild_agrees,
    moves_for,
    players,
    racer_of,
    rating_of,
    send_moves,
)


@pytest.fixture
def club(transactional_db, monkeypatch):
    return Club(monkeypatch)


def attempt(action, *arguments):
    try:
        return action(*arguments)
    except seating.Refused:
        return None


def test_two_wins_arriving_together_decide_a_frame_once(club):
    pair = players(2)
    for count in range(1, 6):
        table = club.table(*pair)
        club.start(*pair)
        answers = together([partial(send_moves, player, moves_for(52)) for player in pair])
        yours = ["the frame is yours" in answer.json()["outcome"] for answer in answers]
        assert sorted(yours) == [False, True]
        assert table.frames.get().winner.player == pair[yours.index(True)]
        assert ClubResult.objects.count() == count
    assert_rebuild_agrees()


def test_of_two_wins_saved_before_either_is_judged_the_earlier_counts(club, monkeypatch):
    later, sooner = players(2)
    table = club.table(later, sooner)
    club.start(later, sooner)
    settle, saved, both = deadlines.settle, threading.Event(), threading.Barrier(2, timeout=60)

    def held_back(table_id):
        saved.set()
        both.wait()
        settle(table_id)

    def just_after():
        assert saved.wait(60)
        club.wait(0.001)
        return send_moves(later, moves_for(52))

    monkeypatch.setattr(deadlines, "settle", held_back)
    _, answer = together([partial(send_moves, sooner, moves_for(52)), just_after])
    assert "goes to racer2" in answer.json()["outcome"]
    assert table.frames.get().winner.player == sooner
    assert (rating_of(sooner), rating_of(later)) == (15, 5)


def test_two_players_grabbing_the_last_seat_seat_one(club):
    field = players(15)
    for host, *grabbers in zip(field[::3], field[1::3], field[2::3], strict=True):
        table = seating.open_table(host, 2, 1)
        seats = together([partial(attempt, seating.sit, each, table.pk) for each in grabbers])
        assert seats.count(None) == 1
        assert (table.seats.count(), table.frames.count()) == (2, 1)


def test_one_player_grabbing_two_seats_gets_one(club):
    player, *hosts = players(4)
    tables = [seating.open_table(host, 2, 1) for host in hosts]
    together([partial(attempt, seating.sit, player, table.pk) for table in tables])
    assert Seat.objects.filter(player=player).count() == 1
    assert Table.objects.filter(status=Status.RUNNING).count() == 1


def test_both_semi_finals_ending_together_make_one_final(club):
    field = players(4)
    table = club.table(*field)
    together([partial(racing.declare_ready, racer_of(player)) for player in field])
    club.wait(5)
    together([partial(deadlines.settle, table.pk)] * 3)
    together(
        [
            partial(send_moves, field[0], moves_for(52)),
            partial(send_moves, field[1], moves_for(4)),
            partial(send_moves, field[2], moves_for(52)),
            partial(racing.resign, racer_of(field[3])),
        ]
    )
    final = table.frames.get(match__round=2)
    assert final.phase == Phase.READY
    assert [racer.seat.player for racer in final.racers.all()] == [field[0], field[2]]
    assert_rebuild_agrees()
