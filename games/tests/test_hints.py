from datetime import timedelta
from functools import reduce

import pytest
from django.utils import timezone

from common import jobs
from daily import services as daily
from games import hooks, tasks
from games.hints import backtrack, plans, questions, wording
from games.models import HelpRequest, Play
from games.rules.deals import CLASSIC, Variant, numbered_deck
from games.rules.moves import CELLS, read_moves
from games.rules.position import Position
from games.services import plays
from games.solver import Outcome
from games.tests.tables import practice
from players.identity import Owner
from streaks import services as streak_services
from streaks.tests.helpers import EASY_DEAL, solution, stock

HTMX = {"HX-Request": "true"}
ASK = f"/play/help/?deal={EASY_DEAL}"
HARD_DEAL = 57148


def practise(player, deal=EASY_DEAL, variant=CLASSIC):
    return plays.start(Owner(player), "practice", variant, deal=deal)


def make(play, move, autoplay=True):
    plays.record(play, plays.line_after(play, str(move), autoplay=autoplay))


def reply(play, question):
    return wording.reply_to(questions.ask(play, question))


@pytest.mark.parametrize(
    ("deal", "variant", "autoplay"),
    [(50001, CLASSIC, True), (50002, CLASSIC, False), (50003, Variant(6, 6), True)],
)
def test_following_hint_after_hint_wins(player, inline_jobs, deal, variant, autoplay):
    play = practise(player, deal, variant)
    steps_left = []
    while play.is_open:
        asked = questions.ask(play, "hint")
        steps_left.append(len(asked.plan_moves))
        assert len(steps_left) <= steps_left[0]
        make(play, wording.reply_to(asked).hint, autoplay)
    assert play.is_won
    assert steps_left == sorted(set(steps_left), reverse=True)


def test_a_plan_survives_another_choice_of_cell_and_an_undo():
    start = Position.dealt(numbered_deck(EASY_DEAL), CLASSIC)
    moves = read_moves(solution())
    plan = plans.steps_of(start, moves)
    at = next(at for at, move in enumerate(moves) if move.target in CELLS)
    before = reduce(Position.play, moves[:at], start)
    after = before.play(moves[at]._replace(target="d"))
    assert moves[at].target != "d"
    rest = plans.follow(plan, after)
    assert reduce(Position.play, rest, after).cards_home == 52
    assert len(rest) < len(plans.follow(plan, before))
    assert plans.follow(plan, Position.dealt(numbered_deck(1), CLASSIC)) is None


def test_going_back_finds_the_very_last_winnable_position(player, inline_jobs):
    from games.solver import fast

    play = practise(player, 50001, Variant(8, 3))
    verdicts = []
    while move := next(
        (
            m
            for m in play.progress().position.legal_moves()
            if m.target in CELLS and m.source not in CELLS
        ),
        None,
    ):
        verdicts.append(fast.search(play.progress().position).verdict)
        make(play, move)
    assert reply(play, "winnable").text.startswith("No.")
    assert reply(play, "hint").hint is None
    back = reply(play, "back")
    assert "last winnable position" in back.text
    kept = len(back.kept.split())
    assert verdicts == ["won"] * (kept + 1) + ["lost"] * (len(verdicts) - kept - 1)

    plays.record(play, plays.line_of(play, play.turns[:kept]))
    assert len(play.moves) == back.rewind
    assert reply(play, "winnable").text.startswith("Yes.")
    assert reply(play, "back").rewind is None


def test_an_unwinnable_deal_has_nowhere_to_go_back_to(player, inline_jobs):
    play = practise(player, 50001, Variant(4, 1))
    make(play, "1a")
    assert "can't be won even from the start" in reply(play, "back").text


@pytest.mark.parametrize("beyond", ["lost", "unknown"])
@pytest.mark.parametrize("last", range(-1, 9))
def test_bisecting_claims_only_what_the_search_showed(last, beyond):
    found = backtrack.last_winnable(
        range(9), lambda at, budget: Outcome("won" if at <= last else beyond), 1
    )
    assert (found.verdict, found.at) == (("won", last) if last >= 0 else (beyond, 0))
    assert found.next_is_lost == (0 <= last < 8 and beyond == "lost")
    assert found.is_settled == (last == 8 or beyond == "lost")


def test_a_search_that_runs_out_says_dont_know(player):
    questions.ask(practise(player), "winnable")
    questions.answer_fully(lambda position, budget: Outcome("unknown"))
    assert wording.reply_to(HelpRequest.objects.get()).text.startswith("Don't know.")


def test_a_hard_question_waits_behind_the_rest_and_then_has_its_whole_search(player, monkeypatch):
    asked, queued = questions.ask(practise(player, HARD_DEAL), "winnable"), []
    monkeypatch.setattr(jobs, "enqueue", lambda *message: queued.append(message) or True)
    tasks.answer_question(asked.pk)
    assert queued == [("games.tasks.answer_hard_questions",)]
    assert not HelpRequest.objects.get().verdict
    HelpRequest.objects.update(asked_at=timezone.now() - timedelta(seconds=5))
    tasks.answer_hard_questions()
    assert HelpRequest.objects.get().verdict == "won"


def test_a_question_is_polled_until_its_answer_and_only_by_its_asker(client, rival, clock):
    asked = client.post(ASK, {"question": "hint"}, headers=HTMX)
    url = HelpRequest.objects.get().get_absolute_url()
    assert f'hx-get="{url}"' in asked.text
    assert client.get(url, headers=HTMX).status_code == 204
    assert client.get(url)["Refresh"] == "1"
    win = Outcome("won", read_moves(solution()))
    questions.answer(HelpRequest.objects.get().pk, lambda position, budget: win)
    assert f'data-hint="{win.moves[0]}"' in client.get(url, headers=HTMX).text
    client.logout()
    client.force_login(rival)
    assert client.get(url).status_code == 404


def test_a_worker_that_is_down_is_reported_and_the_question_dropped(client, db):
    url = client.post(ASK, {"question": "hint"}).url
    HelpRequest.objects.update(asked_at=timezone.now() - timedelta(seconds=7))
    assert "isn&#x27;t answering" in client.get(url, headers=HTMX).text
    questions.answer(HelpRequest.objects.get().pk, lambda *_: pytest.fail("searched for nobody"))


def test_a_queue_that_is_down_is_reported_at_once(player, monkeypatch):
    monkeypatch.setattr(jobs, "enqueue", lambda *_: False)
    assert "isn't answering" in reply(practise(player), "hint").text


@pytest.mark.parametrize("question", HelpRequest.Question.values)
def test_a_championship_deal_that_can_be_taken_gets_no_help(client, sectors, question):
    page = client.get("/play/?deal=7").text
    assert "can still be taken" in page
    assert "data-assist" not in page
    refused = client.post("/play/help/?deal=7", {"question": question}, headers=HTMX)
    assert (refused.status_code, "can still be taken" in refused.text) == (403, True)
    assert not HelpRequest.objects.exists()


def test_no_game_that_is_played_for_gets_help_nor_does_a_copy_of_its_deal(client, player):
    stock(deal=2)
    stock(deal=3)
    streak = streak_services.open_game(Owner(player), CLASSIC).play
    games = [
        plays.start(Owner(player), kind, CLASSIC, deal=EASY_DEAL) for kind in ("frame", "daily")
    ]
    for deck in (streak.deck, daily.todays_deal().deck):
        games.append(plays.start(Owner(player), "practice", CLASSIC, deck=deck))
    client.force_login(player)
    for play in (streak, *games):
        with pytest.raises(questions.RefusedError):
            questions.ask(play, "hint")
    assert client.post(ASK, {"question": "hint", "play": streak.pk}).status_code == 404
    assert not HelpRequest.objects.exists()


def test_questions_are_checked_and_rate_limited(client, db, limit):
    limit("hint", 1)
    asked = [client.post(ASK, {"question": each}) for each in ("why", "hint", "back")]
    assert [answer.status_code for answer in asked] == [400, 302, 429]


def test_old_questions_are_pruned(player):
    questions.ask(practise(player), "hint")
    hooks.GamesMaintenance().prune(timezone.now())
    assert HelpRequest.objects.exists()
    hooks.GamesMaintenance().prune(timezone.now() + timedelta(days=2))
    assert not HelpRequest.objects.exists()


def test_help_after_a_login_has_ended_says_so_and_starts_no_game(client, player):
    fields = {"question": "hint", "by": player.pk}
    response = client.post("/play/help/?deal=50001", fields, headers=HTMX)
    assert (response.status_code, Play.objects.count()) == (404, 0)
    assert response.text.endswith("log in again.")


def test_a_finished_game_offers_no_help(client, player):
    plays.close(practice(player, "1a", deal=50001))
    client.force_login(player)
    page = client.get("/play/?deal=50001&after=0").text
    assert "disabled>Can this still be won?" in page
