"""Bad connections, closed pages and second tabs, in Chromium."""

from types import SimpleNamespace

import pytest
from django.http import HttpResponse
from playwright.sync_api import expect

from games.models import Play
from games.tests.browser import Board
from games.tests.solutions import NEARLY_WON, WINNING_MOVE
from games.tests.tables import practice
from games.views import practice as practice_page

PAGE = "/play/?deal=2"
MOVES = "**/play/moves/**"


@pytest.fixture
def outage(monkeypatch):
    """While `outage.on`, the server takes no moves: not even those sent as a page closes."""
    outage, answer = SimpleNamespace(on=False), practice_page.answer_moves

    def answer_unless_out(*arguments, **options):
        return HttpResponse(status=503) if outage.on else answer(*arguments, **options)

    monkeypatch.setattr(practice_page, "answer_moves", answer_unless_out)
    return outage


def open_board(page):
    page.goto(PAGE)
    return Board(page)


def test_play_goes_on_offline_and_the_moves_follow(visit):
    board = open_board(page := visit())
    page.context.set_offline(True)
    board.play("6a 64", "keys")
    expect(board.part("connection")).to_contain_text("No connection")
    expect(board.part("count")).to_have_text("54")
    page.context.set_offline(False)
    board.delivered()
    expect(board.part("unsent")).to_be_hidden()
    assert Play.objects.get().solution == "6a 1h 64"


def test_undelivered_moves_survive_a_reload_and_a_lost_answer(visit, player, outage):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    board = open_board(page := visit(player))
    page.route(MOVES, lose_the_answer)
    board.type("6a")
    expect(board.part("unsent")).to_be_visible()
    outage.on = True
    page.unroute(MOVES)
    board.type("64")
    reached = board.position
    board = open_board(page)
    assert (board.position, Play.objects.get().solution) == (reached, "6a 1h")
    outage.on = False
    board.type("62")
    board.delivered()
    assert Play.objects.get().solution == "6a 1h 64 62"


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_site_is_tried_again(visit, status):
    board = open_board(page := visit())
    page.route(MOVES, lambda route: route.fulfill(status=status), times=1)
    board.type("6a")
    board.delivered()
    assert Play.objects.get().solution == "6a 1h"


def test_a_win_is_not_lost_by_closing_the_page_during_the_finish(visit, player, outage):
    play = practice(player, NEARLY_WON)
    board = open_board(page := visit(player))
    outage.on = True
    board.move(WINNING_MOVE, "keys")
    page.close()
    later = page.context.new_page()
    with later.expect_response(MOVES):
        later.goto("/learn/")
    assert Play.objects.get().is_open
    outage.on = False
    later.reload()
    later.wait_for_function("() => !localStorage.length")
    play.refresh_from_db()
    assert (play.status, Play.objects.count()) == ("won", 1)


def test_a_win_does_not_wait_behind_a_slow_delivery(visit):
    board = open_board(page := visit())
    page.evaluate("() => { AbortSignal.timeout = () => undefined; }")  # Never give up on it.
    held_up = []
    page.route(MOVES, lambda route: held_up.append(route), times=1)
    board.type(NEARLY_WON)
    board.type(WINNING_MOVE)
    expect(board.status).to_contain_text("won")
    with page.expect_response(MOVES):
        held_up[0].continue_()
    assert (board.position.cards_home, Play.objects.get().status) == (52, "won")


def test_two_tabs_cannot_corrupt_a_game(visit, player):
    first = open_board(page := visit(player))
    second = open_board(page.context.new_page())
    first.type("6a")
    first.delivered()
    second.type("2a")
    expect(second.notice).to_contain_text("another tab")
    assert second.position == first.position
    second.type("64")
    second.delivered()
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(first.part("count")).to_have_text("54")
    assert Play.objects.get().solution == "6a 1h 64"
