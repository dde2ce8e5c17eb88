from datetime import UTC, datetime

from games.models import Origin, Play
from games.rules.deals import CLASSIC
from games.services import plays
from moderation.tests.helpers import words
from players.identity import Owner
from streaks.tests.helpers import EASY_DEAL, play_streak, solution
from study.models import Review
from study.selectors import progress
from study.tests.helpers import lose, right, run_the_worker, stock_puzzles
from tests.cast import client_of


def win(player, spent_ms, **fields):
    play = plays.start(Owner(player), "practice", CLASSIC, deal=EASY_DEAL)
    plays.record(play, plays.line_after(play, solution()))
    Play.objects.filter(pk=play.pk).update(spent_ms=spent_ms, **{"origin": Origin.PLAYED, **fields})
    return play


def test_each_month_has_its_own_figures_and_only_their_player_sees_them(player, rival, clock):
    clock.now = datetime(2030, 1, 31, 23, tzinfo=UTC)
    win(player, 5000)
    clock.now = datetime(2030, 2, 1, tzinfo=UTC)
    win(player, 9000)
    lost = lose(player)
    clock.now = datetime(2031, 1, 10, tzinfo=UTC)
    own = client_of(player)
    games = lost, win(player, 60_000), win(player, 120_000)
    win(player, 1, origin=Origin.ASSISTED)
    play_streak(player, "L")
    lose(player)  # It is still being played.
    for play in games[:2]:
        own.post("/reviews/new/", {"source": f"replay:{play.pk}"})
    run_the_worker()
    (puzzle,) = stock_puzzles()
    own.post(f"/puzzles/{puzzle.pk}/try/", {"move": right(puzzle)})

    months = progress.by_month(player)
    assert [f"{at:%Y-%m}" for at in months] == ["2030-02", "2031-01"]
    february, january = months.values()
    assert (february.win_rate, february.ms_per_win, february.puzzle_rating) == (50, 9000, None)
    assert (january.win_rate, january.ms_per_win) == (67, 90_000)
    of_loss, of_win = Review.objects.order_by("pk")
    assert january.mean_moves_over == games[1].score_moves - of_win.line.finish(0) > 0
    assert january.mean_cells_over == games[1].score_cells - of_win.line.findings.fewest_cells
    assert february.themes.total() == len(of_loss.line.mistakes)
    assert january.puzzle_rating > 1000

    page = own.get("/players/ada/")
    assert "January 2031 Win rate 67% of 3 finished games Time for a win 1:30" in words(page)
    assert "Win rate, %: 50 on Feb 2030, 67 on Jan 2031" in page.text
    assert "/learn/strategy/#" in page.text
    assert "/puzzles/?theme=" in page.text
    assert "These count streak games only." in page.text
    assert "Your progress" not in client_of(rival).get("/players/ada/").text
