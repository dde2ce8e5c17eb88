import re
from datetime import timedelta

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from benchmarks.clients import parts_of
from players.accounts.deletion import delete_account
from ratings.models import ClubStanding
from tests.cast import client_of
from tournaments import hooks, tasks
from tournaments.modes import ClubFrame
from tournaments.services import seating
from tournaments.tests.club import moves_url, players, rating_of, start_at, words

SWAP = {"HX-Request": "true"}


def queries_for(client, address):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)


def test_the_lobby_answers_no_change_until_there_is_one(club, client, player):
    page = client.get("/club/").text
    assert "Nobody is waiting" in page
    part = parts_of(page)["tables"]
    address = f"{part['url']}&seen={part['version']}"
    assert client.get(address, headers=SWAP).status_code == 204
    seating.open_table(player, 8, 3)
    assert "Knockout of 8 , best of 3 1 of 8" in words(client.get(address, headers=SWAP).text)


def test_queries_dont_grow_with_the_tables_or_the_bracket(club, client):
    field = players(22)
    duel = club.table(*field[:2])
    seating.open_table(field[2], 2, 1)
    few = queries_for(client, "/club/"), queries_for(client, duel.get_absolute_url())
    big = club.table(*field[3:19])
    for host in field[19:]:
        seating.open_table(host, 4, 1)
    assert (queries_for(client, "/club/"), queries_for(client, big.get_absolute_url())) == few


def test_a_result_explains_each_change(club, client, player, rival):
    start_at(player, 500)
    start_at(rival, 12_010)
    page = words(client.get(club.duel(player, rival).get_absolute_url()).text)
    assert "Winning the frame +10 Base 5 less 0.25% of 500 +4" in page
    assert "opponent was higher +460 Cap gains from one match stop at 60 −414" in page
    assert "Professional 560 (+60)" in page
    assert "−25 Legend's floor never below 12,000 +15 Rating after Legend 12,000 (−10)" in page


def test_the_player_page_has_the_title_the_chart_and_the_record(club, client, player, rival):
    for pair in ((player, rival), (player, rival), (rival, player)):
        club.duel(*pair)
    panel = render_to_string("tournaments/_player.html", {"player": player})
    assert "Amateur Club rating 35" in words(panel)
    assert "rival 2 1" in words(panel)
    assert "Club rating: 0 on" in panel
    assert "Lost to rival just now +5 35" in words(client.get("/club/players/ada/").text)


def test_the_lists_leave_out_the_banned_and_keep_the_suspended(club, client):
    first, second, suspended, banned = field = players(4)
    for player, rating in zip(field, (12_000, 40, 50, 13_000), strict=True):
        start_at(player, rating)
    ClubStanding.objects.filter(rating__gte=12_000).update(legend_since=club.now)
    suspended.suspended_until, banned.is_active = club.now + timedelta(days=1), False
    suspended.save()
    banned.save()
    listed = client.get("/club/ratings/").context["page"].rows
    assert [standing.player for standing in listed] == [first, suspended, second]
    assert re.findall(r">(racer\d)<", client.get("/club/legends/").text) == ["racer1"]


def test_the_learn_page_follows_the_code_and_the_settings(db, client, settings):
    settings.FREECELL_CLUB_FRAME_SECONDS = 450
    page = words(client.get("/learn/club/").text)
    assert "After 7½ minutes" in page
    assert "Winner +42 Out in the final +32 Out in the semi-finals +18" in page
    assert "King 2,001–11,999 0 to −25" in page


def test_the_job_reduces_an_idle_rating(club, player, rival):
    club.duel(player, rival)
    club.wait(days=30)
    assert hooks.ClubMaintenance().pending_work()["idle club ratings"] is None
    club.wait(700)
    assert hooks.ClubMaintenance().pending_work()["idle club ratings"] == club.now - timedelta(
        seconds=100
    )
    tasks.reduce_idle_ratings()
    assert hooks.ClubMaintenance().pending_work()["idle club ratings"] is None
    assert rating_of(player) == 14


def test_a_players_data_is_exported_and_erasing_frees_their_seat(club, player, rival):
    club.duel(player, rival)
    data = {name: list(rows) for name, rows in ClubFrame().export(player).items()}
    assert data["club_frames"][0]["won"]
    assert data["club_rating_history"][0]["rating"] == 15
    seating.challenge(rival, player, 1)
    seating.open_table(player, 2, 1)
    delete_account(player)
    assert seating.seat_of(player) is seating.seat_of(rival) is None


@pytest.mark.parametrize("number", [0, 2**31, 10**30])
def test_what_doesnt_exist_is_not_found(player, number):
    client, table, frame = client_of(player), f"/club/tables/{number}/", f"/club/frames/{number}/"
    for address in (table, f"{table}pulse/", frame, "/club/players/nobody/challenge/"):
        assert client.get(address).status_code == 404
    for address in (
        f"{table}sit/",
        f"{table}rematch/",
        f"{frame}ready/",
        f"/club/games/{number}/moves/",
    ):
        assert client.post(address).status_code == 404


def test_only_a_frames_own_players_can_act_in_it(club, client, player):
    pair = players(2)
    club.table(*pair)
    frame = club.start(*pair)
    base = frame.get_absolute_url()
    for address in (f"{base}ready/", f"{base}resign/", moves_url(pair[0])):
        assert client_of(player).post(address).status_code == 404
    assert client_of(pair[1]).post(moves_url(pair[0])).status_code == 404
    assert client.post(f"/club/frames/{frame.pk}/resign/").url.startswith("/accounts/login/")
    frame.refresh_from_db()
    assert not frame.is_over
