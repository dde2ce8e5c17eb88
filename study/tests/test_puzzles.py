import pytest

from games.models import Origin, Play, SavedLine
from games.rules.moves import CELLS, read_moves
from games.rules.replay import replay
from games.solver import fast
from games.solver.tests.endgames import SEEDS, drawn, endgame, fewest_moves, unordered
from moderation.tests.helpers import words
from study import mining
from study.models import Puzzle, PuzzleTry, Student
from study.rules import choices, rating
from study.services import stock
from study.tests.helpers import PUZZLE_DEALS, lose, right, run_the_worker, stock_puzzles, wrong
from tests.cast import client_of, sign_up

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def attempt(client, puzzle, move, **fields):
    return client.post(f"/puzzles/{puzzle.pk}/try/", {"move": move, **fields}, headers=HTMX)


def reachable(start):
    """With the rules alone."""
    seen, pending = {unordered(start)}, [start]
    while pending:
        position = pending.pop()
        for after in (unordered(position.play(move)) for move in position.legal_moves()):
            if after not in seen:
                seen.add(after)
                pending.append(after)
    return seen


def test_in_a_mined_puzzle_one_move_wins_and_the_rules_show_that_every_other_loses():
    for puzzle in stock_puzzles(len(PUZZLE_DEALS)):
        position, answers = puzzle.position, puzzle.answers
        assert puzzle.deal > 1_000_000
        assert len(answers) >= 4
        (winner,) = (answer for answer in answers if answer.win)
        assert replay(position, winner.win).line[0].source == winner.move.source
        for answer in (each for each in answers if each != winner):
            homes = {each.home for each in reachable(position.play(answer.move))}
            suit, rank = answer.never_home % 4, answer.never_home // 4 + 1
            assert max(home[suit] for home in homes) == rank - 1
        judged = {unordered(position.play(answer.move)) for answer in answers}
        for move in position.legal_moves():
            assert (unordered(position.play(move)) in judged) != bool(
                choices.undoing(position, move)
            )


def test_choices_on_small_positions_are_judged_as_by_breadth_first_search():
    for position in map(endgame, SEEDS[:25]):
        judged = mining.judge_choices(position, lambda p, n: fast.search(p, max_positions=n), 10**5)
        for choice in judged:
            assert (choice.win is None) == (fewest_moves(position.play(choice.move)) is None)


def test_only_a_move_that_can_go_straight_back_is_neutral():
    position = drawn("KS QH JS", "KD", "KH QS", "JH KC", "", cells="QC .")
    neutral = {str(m) for m in position.legal_moves() if choices.undoing(position, m)}
    assert neutral >= {"1b", "15", "15v2", "32", "a2", "a5", "25", "ab"}
    assert neutral.isdisjoint({"4b", "45", "1h", "ah"})


def test_the_page_has_nothing_of_the_answer_until_the_try(client):
    (puzzle,) = stock_puzzles()
    for address in ("/puzzles/", "/puzzles/daily/", puzzle.get_absolute_url()):
        before = client.get(address).text
        assert "Only one move wins. Find it." in before
        Puzzle.objects.update(judged=[["1a", "", 0]], theme="home")
        mask = lambda html: [line for line in html.splitlines() if "csrf" not in line]  # noqa: E731
        assert mask(client.get(address).text) == mask(before)
        assert str(puzzle.deal) not in before
        puzzle.save()
    assert client.post(f"/puzzles/{puzzle.pk}/play/", {"win": 1}).status_code == 403


def test_only_the_first_try_changes_either_rating(player):
    (puzzle,), own = stock_puzzles(), client_of(player)
    told = words(attempt(own, puzzle, wrong(puzzle)))
    assert "No: that move loses." in told
    assert told.count(" loses ") >= 3
    assert (
        "10 of spades to a free cell. wins Show Then: Move the 10 of clubs to a free cell." in told
    )
    assert (
        "This uncovers only the 5 of clubs. Whatever is played after it, the ace of diamonds"
        in told
    )
    ratings = Student.objects.get().rating, Puzzle.objects.get().rating
    assert ratings[0] < rating.START
    assert ratings[1] > puzzle.rating
    assert "No: that move loses." in words(attempt(own, puzzle, wrong(puzzle)))
    assert attempt(own, puzzle, right(puzzle)).text.startswith(
        "That move wins, but only your first"
    )
    assert (Student.objects.get().rating, Puzzle.objects.get().rating) == ratings


def test_a_guest_has_a_rating_that_moves_no_puzzle_and_follows_them_into_an_account(client):
    (puzzle,) = stock_puzzles()
    assert "Right: that move wins." in words(attempt(client, puzzle, right(puzzle)))
    earned = Student.objects.get().rating
    assert (earned > rating.START, Puzzle.objects.get().rating) == (True, puzzle.rating)
    sign_up(client, "newcomer")
    assert Student.objects.get(player__username="newcomer").rating == earned


def test_any_empty_cell_is_the_same_move(client):
    puzzle = stock_puzzles()[0]
    free = [CELLS[at] for at, card in enumerate(puzzle.position.cells) if card is None]
    assert right(puzzle)[1] == free[0] != free[-1]
    assert "Right" in words(attempt(client, puzzle, f" {right(puzzle)[0]}-{free[-1].upper()} "))


def test_what_isnt_an_answer_is_explained_and_not_counted(client, player):
    (puzzle,) = stock_puzzles()
    moves = choices.distinct_moves(puzzle.position)
    neutral = next(move for move in moves if choices.undoing(puzzle.position, move))
    for move, reason in [
        (str(neutral), "neither right nor wrong"),
        ("11", "already there"),
        ("hello", "hello"),
        (f"{right(puzzle)} 1h", "one move"),
    ]:
        refused = attempt(client, puzzle, move)
        assert (refused.status_code, reason in refused.text) == (400, True), refused.text
    assert "login has ended" in attempt(client, puzzle, right(puzzle), by=player.pk).text
    assert not PuzzleTry.objects.exists()


def test_without_scripts_the_move_box_answers_and_giving_up_is_a_miss(client):
    first, second = stock_puzzles(2)
    page = client.post(f"/puzzles/{first.pk}/try/", {"move": right(first)}, follow=True)
    assert "Right: that move wins." in words(page)
    page = client.post(f"/puzzles/{second.pk}/try/", {"give_up": 1}, follow=True)
    assert "Here is the answer." in words(page)
    assert PuzzleTry.objects.get(puzzle=second).change < 0


def test_the_rating_picks_the_nearest_untried_puzzle(client):
    puzzles = stock_puzzles(3)
    for puzzle, figure in zip(puzzles, (1500, 960, 1080), strict=True):
        Puzzle.objects.filter(pk=puzzle.pk).update(rating=figure)
    shown = []
    while puzzle := client.get("/puzzles/").context["puzzle"]:
        shown.append(puzzles.index(puzzle))
        attempt(client, puzzle, right(puzzle))
    assert shown == [1, 2, 0]
    assert "You have tried every puzzle." in words(client.get("/puzzles/"))


def test_a_run_counts_only_its_own_puzzles_and_ends_at_the_first_miss(client):
    puzzles = stock_puzzles(4)
    client.post("/puzzles/run/")
    first = client.get("/puzzles/run/").context["puzzle"]
    other = next(each for each in puzzles if each != first)
    attempt(client, other, right(other))
    client.post("/puzzles/run/")
    assert (Student.objects.get().run, Student.objects.get().run_puzzle) == (0, first)
    attempt(client, first, right(first))
    second = client.get("/puzzles/run/").context["puzzle"]
    attempt(client, second, wrong(second))
    student = Student.objects.get()
    assert (student.run, student.best_run, student.run_puzzle) == (1, 1, None)
    assert "Start a run" in client.get("/puzzles/run/").text


def test_the_puzzle_of_the_day_is_the_same_for_all_and_new_each_day(client, player, clock):
    assert "looking for the first puzzles" in client.get("/puzzles/daily/").text
    stock_puzzles(2)
    today = client.get("/puzzles/daily/").context["puzzle"]
    attempt(client, today, right(today))
    assert client_of(player).get("/puzzles/daily/").context["puzzle"] == today
    assert "Right: that move wins." in words(client.get("/puzzles/daily/"))
    clock.wait(days=1)
    assert client.get("/puzzles/daily/").context["puzzle"] not in (today, None)


def test_playing_on_opens_the_position_in_practice_as_a_copy(client):
    (puzzle,) = stock_puzzles()
    attempt(client, puzzle, wrong(puzzle))
    client.post(f"/puzzles/{puzzle.pk}/play/", {"win": 1})
    play = Play.objects.get()
    assert play.progress().position == puzzle.position
    assert read_moves(play.undone.replace("+", " "))[0] == puzzle.best_win[0]
    assert SavedLine.objects.get().origin == Origin.COPIED


def test_a_reviewed_loss_is_a_puzzle_for_its_player_alone_and_isnt_rated(player, rival):
    own = client_of(player)
    assert "None is waiting." in own.get("/puzzles/mistakes/").text
    own.post("/reviews/new/", {"source": f"replay:{lose(player).pk}"})
    run_the_worker()
    puzzle = own.get("/puzzles/mistakes/").context["puzzle"]
    assert puzzle.position == puzzle.review.line.positions[-2]
    assert client_of(rival).get(puzzle.get_absolute_url()).status_code == 404
    assert client_of(rival).get("/puzzles/").context["puzzle"] is None
    assert "Right" in words(attempt(own, puzzle, right(puzzle)))
    assert Student.objects.get().rating == rating.START


def test_the_stock_is_filled_and_stays_ahead_of_the_keenest_player(settings, monkeypatch):
    settings.FREECELL_PUZZLE_STOCK = 2
    monkeypatch.setattr(stock, "DEALS", PUZZLE_DEALS)
    monkeypatch.setattr(stock, "SLICE_SECONDS", 600)
    stock.refill()
    assert (Puzzle.objects.count(), stock.shortage()) == (2, 0)
    Student.objects.create(guest="keen", rated_tries=1)
    assert stock.shortage() == stock.UNTRIED - 1


def test_a_surprise_moves_a_rating_most_and_a_settled_one_less():
    assert rating.after_try(1000, 0, 1000, won=True) == 1024
    assert rating.after_try(1000, 20, 1000, won=False) == 988
    assert rating.after_try(1000, 0, 1400, won=True) == 1044
    assert rating.after_try(2500, 20, 500, won=True) == 2501
    assert rating.after_try(100, 0, 100, won=False) == 100
