import csv
from io import StringIO
from urllib.parse import unquote

import pytest
from django.core.management import CommandError, call_command

from common.models import TopicChange
from events.models import Entry, Opening
from events.services import closing, entering
from events.tests.helpers import coming, finished, open_deal, order, running, send, solution_of, win
from games.hints import questions
from games.models import Play
from games.tests.tables import practice
from moderation.tests.helpers import ModeratorClient, make_moderator
from players.accounts.deletion import delete_account
from tests.cast import client_of, make_player

pytestmark = pytest.mark.usefixtures("db", "clock")


def rebuild(*options):
    call_command("rebuild_standings", *options, stdout=StringIO(), stderr=StringIO())


def test_cards_are_sent_only_once_the_deal_is_opened(player, clock):
    event, client = coming(player), client_of(player)
    layout, board = event.deals.get(number=1).layout, f"/events/{event.pk}/deals/1/play/"
    assert "hasn&#x27;t started" in client.post(board, follow=True).text
    clock.wait(3600)
    for address in (board, f"/events/{event.pk}/deals/1/", "/accounts/export/", "/"):
        assert layout not in client.get(address, follow=True).getvalue().decode()
    assert layout in client.post(board, follow=True).text


def test_a_race_goes_by_wins_then_time_from_opening_then_who_finished(player, rival, clock, client):
    event, third, fourth = running(player), make_player("third"), make_player("fourth")
    win(event, player, clock=clock, seconds=50)
    win(event, third, clock=clock, seconds=40)
    win(event, fourth, clock=clock, seconds=40)
    win(event, rival, 2, clock=clock, seconds=200)
    open_deal(event, rival)
    clock.wait(100)
    win(event, rival, clock=clock, seconds=1)  # Opening it again doesn't restart its clock.
    assert order(client, event) == ["rival", "third", "fourth", "ada"]
    assert Entry.objects.get(player=rival).time_ms == 301_000
    rebuild("--check")


def test_in_an_economy_event_the_best_win_counts(player, rival, clock, client):
    event = running(player, scoring="economy")
    moves = solution_of(event)
    first = moves.split()[0]
    open_deal(event, player)
    assert first[0].isdigit()
    # A card goes to a cell and on from there, for one move more.
    longer = moves.replace(first, f"{first[0]}d d{first[1]}", 1)
    assert send(event, player, longer).json()["status"] == "won"
    win(event, rival, clock=clock, seconds=5)
    assert order(client, event) == ["rival", "ada"]
    best = win(event, player, clock=clock, seconds=5)
    send(event, player, longer)
    assert Opening.objects.get(entry__player=player).win == best
    assert order(client, event) == ["rival", "ada"]  # A tie, and the rival got there first.
    rebuild("--check")


def test_a_win_after_the_end_does_not_count(player, clock, client):
    event = running(player)
    open_deal(event, player)
    clock.now = event.ends_at
    answer = send(event, player, solution_of(event)).json()
    assert (answer["status"], "Time is up" in answer["outcome"]) == ("closed", True)
    assert Entry.objects.get().wins == 0


def test_with_one_try_the_server_takes_no_move_back(player):
    event = running(player, one_try=True)
    play, moves = open_deal(event, player).play, solution_of(event)
    other = next(f"{column}d" for column in "12" if column != moves[0])
    send(event, player, other)
    for turns in ("", moves):
        answer = send(event, player, turns).json()
        assert (answer["turns"], answer["status"]) == (other, "open")
    client = client_of(player)
    for step in ("undo", "restart"):
        board = f"/events/{event.pk}/deals/1/play/"
        page = client.post(
            f"/events/games/{play.pk}/moves/", {"step": step, "next": board}, follow=True
        )
        assert "no move can be taken back" in page.text
    assert Play.objects.get().solution == other


@pytest.mark.parametrize("scoring", ["race", "economy"])
def test_blind_standings_leak_nowhere(player, rival, clock, client, scoring):
    event, umpire = running(player, blind=True, scoring=scoring), make_moderator("umpire")
    entering.join(event, player)
    open_deal(event, rival)
    addresses = [
        *(f"/api/v1/events/{event.pk}{tail}" for tail in ("", "/standings")),
        *(
            f"/events/{event.pk}/{tail}"
            for tail in ("", "standings.csv", "players/rival/", "deals/1/")
        ),
        *("/players/rival/", "/players/rival/games/", "/admin/games/play/"),
    ]

    def seen():
        pages = [client_of(who).get(each) for who in (player, umpire) for each in addresses]
        return [
            (page.status_code, len(page.getvalue())) for page in pages
        ], TopicChange.objects.count()

    before = seen()
    play = win(event, rival)
    assert seen() == before
    assert client_of(player).get(f"/report/game/{play.pk}/").status_code == 404
    assert client_of(umpire).get(f"/replays/{play.pk}/").status_code == 403
    assert "won" in client_of(rival).get("/players/rival/games/").text
    clock.now = event.ends_at
    assert order(client, event) == ["rival", "ada"]
    assert "Replay" in client.get("/players/rival/games/").text


def test_no_help_on_its_layout_until_it_is_over(player, clock):
    event = running(player)
    pasted = practice(player, deck=event.deals.first().deck)
    assert "still being played for" in questions.refusal(pasted)
    clock.now = event.ends_at
    assert not questions.refusal(pasted)


def test_afterwards_its_lines_are_open_to_those_who_could_see_it(player, rival, client):
    event = finished(player, [player], visibility="link")
    play, page = Play.objects.get(), f"/events/{event.pk}/deals/1/"
    assert client_of(rival).get(f"/replays/{play.pk}/").status_code == 403
    assert client_of(rival).get(page).status_code == 404
    assert play.solution in client.get(page + event.query).text
    assert ">Review<" in client_of(player).get(page).text


def test_trophies_need_four_winners_and_follow_a_void(
    player, client, django_capture_on_commit_callbacks
):
    field = [make_player(f"p{number}") for number in range(5)]
    umpire = ModeratorClient(make_moderator("umpire"))

    def trophies():
        return [
            each.player.username for each in Entry.objects.filter(has_trophy=True).order_by("place")
        ]

    with django_capture_on_commit_callbacks(execute=True):
        event = finished(player, field, name="Cup")
    assert trophies() == ["p0", "p1", "p2"]
    assert "First place" in client.get("/players/p0/").text
    for cheat, left in ((field[0], ["p1", "p2", "p3"]), (field[1], [])):
        with django_capture_on_commit_callbacks(execute=True):
            umpire.rule(cheat.plays.get(), "void")
        assert trophies() == left
        rebuild("--check")
    assert "First place" not in client.get("/players/p0/").text
    delete_account(field[2])
    assert order(client, event)[:3] == [f"deleted-{field[2].pk}", "p3", "p4"]


def test_a_rebuild_finds_and_corrects_wrong_standings(player, rival):
    finished(player, [player, rival])
    Entry.objects.filter(player=rival).update(wins=2, has_trophy=True)
    with pytest.raises(CommandError, match="differences"):
        rebuild("--check")
    rebuild()
    rebuild("--check")
    assert (
        list(Entry.objects.order_by("place").values_list("wins", "has_trophy")) == [(1, False)] * 2
    )


def test_closing_ends_the_games_that_were_left(player, clock):
    event = running(player)
    open_deal(event, player)
    clock.now = event.ends_at + closing.GRACE
    closing.close_all_due()
    assert (Play.objects.get().status, closing.oldest_due()) == ("closed", None)


def test_the_csv_has_every_deal(player, rival, client):
    event = finished(player, [player, rival])
    text = client.get(f"/events/{event.pk}/standings.csv").getvalue().decode()
    rows = [
        (row["place"], row["name"], row["deal_1_time_ms"], row["deal_2_moves"])
        for row in csv.DictReader(StringIO(text))
    ]
    assert rows == [("1", "ada", "100000", ""), ("2", "rival", "101000", "")]


def test_my_row_is_shown_below_a_full_page(player, monkeypatch, rival):
    monkeypatch.setattr("events.views.event.ROWS_PER_PAGE", 1)
    event = running(player)
    win(event, rival)
    entering.join(event, player)
    assert 'class="mine pinned"' in client_of(player).get(f"/events/{event.pk}/").text


@pytest.mark.parametrize("scoring", ["race", "economy"])
def test_a_board_is_told_why_it_takes_no_more_moves(player, rival, clock, scoring):
    event = running(player, scoring=scoring)
    for each in (player, rival):
        open_deal(event, each)
    client_of(player).post(f"/events/{event.pk}/players/rival/remove/")
    assert "has removed you" in send(event, rival, "1a").json()["outcome"]
    clock.now = event.ends_at
    assert "Time is up" in send(event, player, "1a").json()["outcome"]


def test_a_form_sent_after_the_login_ended_leads_back_to_its_page(player, client):
    page = coming(player).get_absolute_url()
    response = client.post(f"{page}join/", headers={"Referer": f"http://testserver{page}"})
    assert unquote(response.url) == f"/accounts/login/?next={page}"
