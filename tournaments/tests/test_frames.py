import pytest
from django.contrib.sessions.models import Session

from games import selectors as privacy
from games.models import Play
from games.rules.deals import numbered_deck, write_deck
from players import cached_login
from tests.cast import client_of
from tournaments.models import Ending, Frame, Status, Unrated
from tournaments.services import racing, seating
from tournaments.tests.club import (
    DEAL,
    moves_for,
    moves_url,
    racer_of,
    rating_of,
    send_moves,
    verdict_for,
)


def outcome(frame):
    frame = Frame.objects.get(pk=frame.pk)
    return frame.winner and frame.winner.player, frame.ending, frame.unrated


@pytest.fixture
def frame(club, player, rival):
    club.table(player, rival)
    return club.start(player, rival)


def test_there_is_no_deal_until_the_countdown_ends(club, player, rival):
    table = club.table(player, rival)
    client, layout = client_of(player), write_deck(numbered_deck(DEAL))
    racing.declare_ready(racer_of(player))
    club.wait(30)
    racing.declare_ready(racer_of(rival))
    club.wait(4.9)
    page = client.get(table.get_absolute_url()).text
    assert "starts in" in page
    assert layout not in page
    assert not Play.objects.exists()
    club.wait(0.1)
    assert layout in client.get(table.get_absolute_url()).text


def test_the_first_win_takes_the_frame_and_closes_the_other_game(club, frame, player, rival):
    assert "being decided" in send_moves(rival, moves_for(52)).json()["outcome"]
    club.wait(0.5)
    assert "the frame is yours" in verdict_for(rival)
    late = send_moves(player, moves_for(52)).json()
    assert late["status"] == "closed"
    assert "rival takes the frame" in late["outcome"]
    assert outcome(frame) == (rival, Ending.SOLVED, "")
    assert (rating_of(rival), rating_of(player)) == (15, 5)


def test_a_win_typed_without_a_script_decides_the_frame(club, frame, player):
    form = {"move": moves_for(52), "next": frame.table.get_absolute_url()}
    page = client_of(player).post(moves_url(player), form, follow=True)
    assert "being decided" in page.text
    club.wait(0.5)
    assert "You take the duel" in client_of(player).get(form["next"]).text


def test_a_win_that_no_request_followed_up_is_swept(club, frame, rival):
    client_of(rival).post(moves_url(rival), {"move": moves_for(52)})
    assert outcome(frame)[0] is None
    club.sweep(5)
    assert outcome(frame) == (rival, Ending.SOLVED, "")


def test_an_illegal_line_counts_for_nothing(frame, player):
    assert send_moves(player, "1h " * 52).status_code == 400
    assert racer_of(player).times == []


@pytest.mark.parametrize(
    ("steps", "winner", "ending"),
    [
        ([("ada", 3), ("rival", 4)], "rival", Ending.MORE_CARDS),
        ([("ada", 2), ("rival", 4), ("ada", 4)], "rival", Ending.SOONER),
        ([("ada", 4), ("rival", 4)], "ada", Ending.SOONER),
        ([("rival", 5), ("ada", 4), ("rival", 4)], "rival", Ending.SOONER),
        ([("ada", 4), ("rival", 4), ("ada", 3), ("ada", 4)], "rival", Ending.SOONER),
        ([("ada", 6), ("rival", 4), ("ada", 1)], "rival", Ending.MORE_CARDS),
    ],
)
def test_a_time_out_goes_by_cards_home_then_by_who_was_first(
    club, frame, player, rival, steps, winner, ending
):
    named = {"ada": player, "rival": rival}
    for name, cards_home in steps:
        club.wait(10)
        send_moves(named[name], moves_for(cards_home))
    club.sweep(599 - 10 * len(steps))
    assert outcome(frame)[0] is None
    club.sweep(1)
    assert outcome(frame) == (named[winner], ending, "")


def test_a_win_after_the_deadline_is_too_late_though_nothing_has_swept(club, frame, player, rival):
    send_moves(rival, moves_for(1))
    club.wait(600)
    assert send_moves(player, moves_for(52)).json()["status"] == "closed"
    club.sweep()
    assert not racer_of(player).play.is_won
    assert outcome(frame) == (rival, Ending.MORE_CARDS, "")


def test_with_no_card_home_the_earlier_seat_wins_unrated(club, frame, player):
    club.sweep(600)
    assert outcome(frame) == (player, Ending.NO_CARDS, Unrated.NO_CARDS)
    assert rating_of(player) == 0


@pytest.mark.parametrize(("cards_home", "unrated"), [(0, Unrated.NO_CARDS), (1, "")])
def test_resigning_loses_the_frame(frame, player, rival, cards_home, unrated):
    if cards_home:
        send_moves(player, moves_for(cards_home))
    for racer in (player, rival):
        client_of(racer).post(f"/club/frames/{frame.pk}/resign/")
    assert outcome(frame) == (rival, Ending.RESIGNED, unrated)


@pytest.mark.parametrize(("ready", "ending"), [(True, Ending.NOT_READY), (False, Ending.NOBODY)])
def test_a_missed_ready_check_forfeits_the_whole_match(club, player, rival, ready, ending):
    table = club.table(player, rival, best_of=5)
    if ready:
        racing.declare_ready(racer_of(rival))
    club.wait(60)
    racing.declare_ready(racer_of(player))
    club.sweep()
    assert outcome(table.frames.get()) == (rival if ready else player, ending, Unrated.FORFEIT)
    table.refresh_from_db()
    assert table.status == Status.FINISHED


def test_a_poll_settles_a_deadline_and_shows_the_cards_home(club, frame, client, rival):
    address, racer = f"{frame.table.get_absolute_url()}pulse/", str(racer_of(rival).pk)
    club.wait(10)
    send_moves(rival, moves_for(3))
    club.wait(1)
    before = client.get(address).json()
    assert before["cards"][racer] == 3
    club.wait(600)
    assert client.get(address).json()["version"] == before["version"]
    club.wait(0.5)
    assert client.get(address).json()["version"] > before["version"]
    assert outcome(frame) == (rival, Ending.MORE_CARDS, "")


def test_a_racers_poll_is_one_query(frame, player, django_assert_num_queries):
    client, address = client_of(player), f"{frame.table.get_absolute_url()}pulse/"
    with django_assert_num_queries(1):
        assert client.get(address).status_code == 200


def test_the_deal_and_the_moves_are_private_until_the_frame_is_over(frame, client, player, rival):
    send_moves(player, moves_for(3))
    play = racer_of(player).play
    for address in (frame.table.get_absolute_url(), frame.get_absolute_url(), "/club/"):
        assert play.layout not in client.get(address, follow=True).text
        assert play.solution not in client_of(rival).get(address, follow=True).text
    assert not play.mode.is_public(play)
    assert play.mode.contests(play.deck, play.deal, play.columns)

    racing.resign(racer_of(rival))
    play.refresh_from_db()
    assert play.solution in client.get(frame.get_absolute_url()).text
    assert privacy.may_practise(play)
    assert not play.mode.contests(play.deck, play.deal, play.columns)


def test_unseating_a_banned_player_ends_their_frame_unrated(frame, player, rival):
    send_moves(player, moves_for(3))
    player.is_active = False
    player.save()
    seating.leave(player)
    assert outcome(frame) == (rival, Ending.RESIGNED, Unrated.BARRED)


def test_an_ended_login_soon_stops_moving(frame, player, club):
    client = client_of(player)
    assert client.post(moves_url(player), {"move": moves_for(1)}).status_code == 302
    Session.objects.all().delete()
    assert client.post(moves_url(player), {"step": "undo"}).status_code == 302
    club.wait(cached_login.LOGIN_SECONDS)
    assert client.post(moves_url(player), {"step": "undo"}).status_code == 404
    delivery = {"writer": "tab", "number": 1, "revision": 0, "by": player.pk}
    assert client.post(moves_url(player), delivery).json()["cause"] == "login"
