from playwright.sync_api import expect

from common import jobs
from games.tests.browser import Board
from study.models import PuzzleTry
from study.rules import choices
from study.tests.helpers import lost_game, right, run_the_worker, stock_puzzles, written, wrong
from tests.chromium import assert_accessible


def test_a_lost_game_is_reviewed_and_its_better_line_stepped_through(visit, monkeypatch):
    monkeypatch.setattr(jobs, "enqueue", lambda *_: True)
    deal, turns, before = lost_game()
    page = visit()
    page.goto(f"/play/?deal={deal}")
    page.route("**/play/moves/*", lambda route: route.abort())
    Board(page).play(written(turns))
    page.get_by_role("button", name="Review").click()
    expect(page.locator("#advice")).to_contain_text("isn't available just now")
    page.unroute_all()
    page.get_by_role("button", name="Review").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    run_the_worker()
    losing = page.locator(".is-losing")
    expect(losing).to_contain_text(f"Move {before + 1} lost the game")
    assert_accessible(page)
    losing.get_by_role("link", name="Show the move").click()
    expect(page.get_by_role("slider")).to_have_value(str(before + 1))

    losing.get_by_role("button", name="Step through the better line").click()
    board = Board(page)
    expect(board.part("made")).to_have_text(str(before))
    expect(page.locator("#workbench")).to_contain_text("assisted")


def test_a_puzzle_is_tried_on_the_board_through_a_neutral_move_and_a_dropped_connection(visit):
    (puzzle,) = stock_puzzles()
    position, page = puzzle.position, visit(viewport={"width": 390, "height": 740})
    page.goto("/puzzles/")
    board = Board(page)
    page.evaluate("console.error = () => {}")  # htmx logs each refused or dropped request.
    neutral = next(m for m in choices.distinct_moves(position) if choices.undoing(position, m))
    board.move(neutral, "tap")
    expect(board.notice).to_contain_text("neither right nor wrong")
    assert board.position == position

    page.route("**/try/*", lambda route: route.abort(), times=1)
    board.move(wrong(puzzle), "drag")
    expect(board.notice).to_contain_text("can't be reached")
    assert (board.position, PuzzleTry.objects.count()) == (position, 0)

    board.move(right(puzzle), "drag")
    expect(board.notice).to_have_text("Right: that move wins.")
    expect(board.root.get_by_role("link", name="Next")).to_be_visible()
    assert_accessible(page)
    page.locator(".loses").first.get_by_role("button", name="Show").click()
    assert board.position == position
    page.get_by_role("button", name="Play on").click()
    page.wait_for_url("**/play/**")
    Board(page).move(right(puzzle), "tap")
    Board(page).delivered()


def test_giving_up_shows_the_answer_and_a_reload_keeps_it(visit):
    (puzzle,) = stock_puzzles()
    page = visit()
    page.goto("/puzzles/")
    board = Board(page)
    board.button("Give up").dblclick(delay=150)
    expect(page.locator("[data-verdict]")).to_have_text("Here is the answer.")
    expect(board.notice).to_have_text("Move the 10 of spades to a free cell.")
    page.reload()
    expect(board.notice).to_have_text("Here is the answer.")
    page.evaluate("console.error = () => {}")
    board.type(right(puzzle))
    expect(board.notice).to_have_text("That move wins, but only your first try counts.")
    assert (board.position != puzzle.position, PuzzleTry.objects.count()) == (True, 1)
