"""The championship's board, through its plain forms."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Play
from players.models import Player
from sectors.models import Game, Post
from sectors.tests.wins import AT_PAR, post
from tests.cast import PASSWORD

pytestmark = pytest.mark.usefixtures("sectors")


def play(client, deal, moves, cells=4):
    here = f"/games/{deal}/play/?cells={cells}&after=0"
    sent = {"move": moves, "next": here}
    return client.post(f"/games/{deal}/moves/?cells={cells}&after=0", sent, follow=True).text


def test_a_win_is_posted_by_itself_with_the_cells_that_it_needed(client, player):
    client.force_login(player)
    for _ in range(2):
        assert "earned 32 points" in play(client, 1, AT_PAR[1], cells=8)
    posted = Post.objects.get()
    assert (posted.cells, posted.moves, posted.source, len(posted.timings)) == (3, 85, "played", 85)


def test_the_page_shows_the_record_and_resumes_the_open_game(client, player, rival):
    post(rival, 1, 5, 123)
    client.force_login(player)
    assert client.get("/games/1/play/").context["board"]["record"] == (5, 123)
    assert not Play.objects.exists()
    play(client, 1, "7a", cells=2)
    resumed = client.get("/games/1/play/").context["play"]
    assert (resumed.cells, resumed.solution) == (2, "7a")


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/accounts/signup/", {"username": "new", "password1": PASSWORD, "password2": PASSWORD}),
        ("/accounts/login/", {"username": "ADA", "password": PASSWORD}),
    ],
)
def test_a_guests_win_is_posted_when_they_sign_up_or_log_in(client, player, path, fields):
    assert "Sign up and post it" in play(client, 1, AT_PAR[1])
    assert not Post.objects.exists()
    assert "Your win of game 1 is posted" in client.post(path, fields, follow=True).text
    assert Game.objects.get(pk=1).holder.username == fields["username"].lower()


def test_a_player_shut_out_in_mid_game_is_told_why_the_win_earned_nothing(client, player):
    client.force_login(player)
    play(client, 1, AT_PAR[1][:2])
    Player.objects.update(suspended_until=timezone.now() + timedelta(1))
    assert "You are suspended until" in play(client, 1, AT_PAR[1][3:])
    assert not Post.objects.exists()


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/games/617/play/", 302),
        ("/games/201/play/", 302),
        ("/games/32001/play/", 404),
        ("/games/1/play/?cells=9", 400),
        ("/games/1/play/?cells=x", 400),
    ],
)
def test_games_that_can_not_be_played_for_the_championship(client, path, status):
    assert client.get(path).status_code == status


def test_one_click_leads_to_a_game_worth_trying(client, player, rival):
    assert client.get("/games/next/").url == "/games/1/play/"
    client.force_login(player)
    post(player, 35, 4)
    assert client.get("/games/next/").url == "/games/31/play/"
    post(rival, 35, 3)
    assert client.get("/games/next/").url == "/games/35/play/"
