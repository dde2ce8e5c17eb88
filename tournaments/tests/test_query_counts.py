"""The club's busiest requests make a fixed, small number of queries."""

import pytest
from django.template.loader import render_to_string

from games.rules.moves import write_moves
from tests.cast import client_of
from tournaments.tests.club import moves_for, moves_url, players, solution

SAVEPOINT = 2  # Inside a test, a transaction's start and end are counted as queries.


@pytest.mark.parametrize("size", [2, 8])
def test_a_poll_is_one_query(club, size, django_assert_num_queries):
    field = players(size)
    table = club.table(*field)
    club.start(*field)
    client = client_of(field[0])
    with django_assert_num_queries(1):
        assert len(client.get(f"/club/tables/{table.pk}/pulse/").json()["cards"]) == size


def test_a_move_reads_neither_the_login_nor_the_frame_again(
    club, player, rival, django_assert_num_queries
):
    club.table(player, rival)
    club.start(player, rival)
    client, url = client_of(player), moves_url(player)

    def deliver(number, turns):
        delivery = {"writer": "tab", "number": number, "revision": 0, "turns": turns}
        assert client.post(url, delivery).json()["turns"] == turns

    assert len(moves_for(1).split()) > 2
    deliver(1, write_moves(solution()[:1]))
    # The game is read, locked and saved.
    with django_assert_num_queries(3 + SAVEPOINT):
        deliver(2, write_moves(solution()[:2]))
    # When a card goes home, the racer is read and saved too, and the change is announced.
    with django_assert_num_queries(6 + SAVEPOINT):
        deliver(3, moves_for(1))


def test_the_players_panel_is_one_query_without_a_record_and_two_with(
    club, player, rival, django_assert_num_queries
):
    with django_assert_num_queries(1):
        assert "No rated frames" in render_to_string("tournaments/_player.html", {"player": player})
    club.duel(player, rival)
    with django_assert_num_queries(2):
        assert "rival" in render_to_string("tournaments/_player.html", {"player": player})
