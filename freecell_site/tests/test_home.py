"""The home page opens on cards: a new deal, or the visitor's unfinished games."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.models import Play
from games.rules.deals import CLASSIC
from games.services import plays
from games.tests.browser import Board
from players.identity import Owner
from ratings.championship import services as standings
from sectors.tests.wins import post
from streaks import services as streaks
from streaks.tests.helpers import stock
from tests.cast import client_of
from tests.chromium import assert_accessible

pytestmark = pytest.mark.usefixtures("sectors")


def begin(player, kind, deal):
    play = plays.start(Owner(player), kind, CLASSIC, deal=deal)
    plays.record(play, plays.line_after(play, "1a"))
    return play


def continued(page):
    return re.findall(r'href="([^"]+)"[^>]*>Continue<', page.text.replace("&amp;", "&"))


def test_a_stranger_gets_a_board_and_leaves_no_row(client):
    page = client.get("/")
    assert "data-board=" in page.text
    assert not continued(page)
    assert not Play.objects.exists()
    assert not Session.objects.exists()


def test_unfinished_games_come_first_and_the_latest_leads(player, rival, time_machine):
    games = []
    for kind, deal in (
        ("practice", 40_000),
        ("championship", 5),
        *(("practice", n) for n in (6, 7)),
    ):
        games.insert(0, begin(player, kind, deal))
        time_machine.move_to(games[0].updated_at + timedelta(minutes=1))
    plays.start(Owner(player), "practice", CLASSIC, deal=8)
    begin(rival, "practice", 9)
    post(player, 1, 4, 120)
    post(rival, 1, 3, 120)
    standings.update_standings()

    page = client_of(player).get("/")

    assert continued(page) == [game.mode.resume_url(game) for game in games]
    assert page.text.index(">Continue<") < page.text.index("Win it back")
    assert "deal is waiting for you" in page.text


def test_more_unfinished_games_take_no_more_queries(player, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr("freecell_site.home.FRESH_SECONDS", 3600)
    client = client_of(player)
    client.get("/")
    for deal in range(1, 7):
        begin(player, "championship" if deal % 2 else "practice", deal)
        with django_assert_num_queries(6):
            assert len(continued(client.get("/"))) == deal


def test_a_secret_deal_is_not_pictured_before_its_first_move(player):
    stock()
    game = streaks.open_game(Owner(player), CLASSIC)
    page = client_of(player).get("/")
    assert continued(page) == [f"/streaks/games/{game.pk}/"]
    assert page.text.count('class="resume-cards"') == 1
    assert "Play these cards" in page.text


def test_a_guest_moves_on_the_home_page_and_comes_back_to_the_game(visit):
    page = visit(viewport={"width": 320, "height": 740}, has_touch=True, reduced_motion="reduce")
    page.goto("/")
    board = Board(page)
    dealt = board.position
    board.play("1a", "touch")
    board.delivered()
    moved = board.position
    assert moved != dealt

    page.locator("a.term", has_text="sectors").click()
    expect(page.locator(".meaning")).to_contain_text("A hundred championship deals")
    menu = page.get_by_role("navigation", name="Site")
    menu.get_by_role("button", name="Menu").click()
    expect(menu.get_by_role("link", name="Streaks")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(menu.get_by_role("link", name="Streaks")).to_be_hidden()

    page.reload()
    assert_accessible(page)
    page.get_by_role("link", name="Continue").click()
    assert Board(page).position == moved
