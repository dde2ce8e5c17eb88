"""Asking for a review, the worker's part, and going from a review to the board."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import tasks as hint_tasks
from games.hints import questions
from games.models import HelpRequest, LineTree, Origin, Play, SavedLine
from games.rules.deals import CLASSIC
from games.rules.turns import flatten, read_turns
from games.services import plays
from moderation.tests.helpers import words
from players.accounts.deletion import delete_account
from players.identity import Owner
from streaks import services as streaks
from streaks.tests.helpers import EASY_DEAL, solution, stock
from study.models import Puzzle, Review, Student
from study.reviewing import Reviewer
from study.services import work
from study.tests.helpers import lose, lost_game, run_the_worker, written
from tests.cast import client_of, log_in, sign_up

HTMX = {"HX-Request": "true"}


def ask(client, play):
    return client.post("/reviews/new/", {"source": f"replay:{play.pk}"})


@pytest.fixture
def own(player):
    return client_of(player)


@pytest.fixture
def review(own, player):
    ask(own, lose(player))
    run_the_worker()
    return Review.objects.get()


def test_a_review_fills_in_with_the_losing_move_first_and_is_kept(own, player, monkeypatch):
    play = lose(player)
    assert ">Review<" in own.get(play.get_absolute_url()).text
    url = ask(own, play).url
    waiting = own.get(url)
    poll = {"data": {"seen": waiting.context["version"]}, "headers": HTMX}
    assert own.get(url, **poll).status_code == 204

    monkeypatch.setattr(work, "SLICE_SECONDS", 0)
    assert work.run_slice(lambda: None)
    first = own.get(url, **poll)
    assert f"Move {lost_game()[2] + 1} lost the game" in words(first)
    assert '<progress value="5"' in first.text

    run_the_worker()
    done = own.get(url)
    assert "<progress" not in done.text
    assert "hx-trigger" not in done.text
    assert "The deal can be won with" in words(done)
    assert (ask(own, play).url, Review.objects.get().finished_at is None) == (url, False)


def test_a_streak_game_is_reviewed_only_once_it_is_given_up(own, player):
    stock()
    play = streaks.open_game(Owner(player), CLASSIC).play
    plays.record(play, plays.line_after(play, "1a"))
    assert "still being played for" in words(ask(own, play))
    assert ">Review<" not in own.get(play.get_absolute_url()).text
    streaks.give_up(play)
    assert ">Review<" in own.get(f"/streaks/games/{play.pk}/").text
    assert ask(own, play).status_code == 302


@pytest.mark.parametrize("deal", [1, 617])
def test_a_championship_deal_that_isnt_frozen_has_no_review(own, player, sectors, deal):
    play = plays.start(Owner(player), "practice", CLASSIC, deal=deal)
    plays.record(play, plays.line_after(play, "1a"))
    page = own.get(f"/play/?deal={deal}").text
    assert ">Review<" not in page
    assert "There are no hints" in page or "There is no review" in page
    refused = ask(own, play)
    assert (refused.status_code, Review.objects.count()) == (403, 0)
    assert "There is no review of this deal" in words(refused)


def test_a_public_game_can_be_reviewed_by_anyone_but_is_nobodys_mistake(own, rival):
    play = lose(rival)
    assert ask(own, play).status_code == 404
    plays.close(play)
    url = ask(own, play).url
    run_the_worker()
    assert (Review.objects.get().origin, Puzzle.objects.count()) == (Origin.COPIED, 0)
    assert client_of(rival).get(url).status_code == 404


def test_the_practice_page_reviews_its_game_as_it_stands(client, db):
    address = f"/reviews/new/?deal={EASY_DEAL}"
    assert "no move was made" in words(client.post(address))
    client.post(f"/play/moves/?deal={EASY_DEAL}", {"move": "1a"})
    url = client.post(address).url
    run_the_worker()
    assert "it could still be won where it stopped" in words(client.get(url))
    client.post(f"/play/moves/?deal={EASY_DEAL}", {"step": "restart"})
    assert (Play.objects.get().turns, client.post(address).url) == ((), url)
    assert "Your login has ended" in words(client.post(address, {"by": 7}))


def test_retry_and_the_better_line_open_in_the_workbench_as_assisted(own, review):
    made, (_, turns, _) = review.line.losing_move, lost_game()
    own.post(f"/reviews/{review.pk}/open/", {"retry": made.at})
    play = Play.objects.get()
    assert (play.turns, read_turns(play.undone)) == (turns[: made.at], turns[made.at :])

    assert own.post(f"/reviews/{review.pk}/open/", {"better": made.at}).url.endswith("#workbench")
    play.refresh_from_db()
    assert (play.turns, play.is_open) == (turns[: made.at], True)
    mine, better = SavedLine.objects.order_by("pk")
    assert (mine.turns, mine.origin) == (turns, Origin.PLAYED)
    assert (better.score_moves, better.origin) == (made.finish, Origin.ASSISTED)
    assert flatten(read_turns(play.undone))[0] == made.better[0]
    assert own.post(f"/reviews/{review.pk}/open/", {"better": 999}).status_code == 404


def test_a_full_tree_is_explained(own, review, settings):
    LineTree.objects.update(line_count=settings.FREECELL_TREE_LINES)
    refused = own.post(f"/reviews/{review.pk}/open/", {"best": 0})
    assert (refused.status_code, "room" in words(refused)) == (403, True)


def test_a_hint_is_answered_in_the_middle_of_a_review(own, player, monkeypatch):
    monkeypatch.setattr(work, "LOOK_EVERY_SECONDS", 0)
    won = plays.start(Owner(player), "practice", CLASSIC, deal=EASY_DEAL)
    plays.record(won, plays.line_after(won, solution()))
    ask(own, won)
    looks, unfinished_when_answered = [], []

    def answer_hints():
        looks.append(None)
        if len(looks) == 10:
            questions.ask(plays.start(Owner(player), "practice", CLASSIC, deal=50_001), "hint")
            hint_tasks.answer_waiting_questions()
            unfinished_when_answered.append(Review.objects.get().finished_at is None)

    work.run_slice(answer_hints)
    assert (HelpRequest.objects.get().verdict, unfinished_when_answered) == ("won", [True])


def test_the_queue_shows_a_place_and_gives_everyone_their_losing_move_first(
    own, player, rival, monkeypatch
):
    ask(client_of(rival), lose(rival))
    url = ask(own, lose(player)).url
    assert "There is 1 review ahead of yours." in words(own.get(url))
    monkeypatch.setattr(work, "SLICE_SECONDS", 0)
    for _ in range(2):
        work.run_slice(lambda: None)
    assert list(Review.objects.values_list("version", flat=True)) == [1, 1]


def test_reviews_have_their_own_limit_and_a_stopped_worker_is_reported(own, player, limit):
    limit("review", 1)
    play = lose(player)
    url = ask(own, play).url
    assert ask(own, play).url == url
    plays.record(play, plays.line_of(play, play.turns[:-1]))
    assert "Too many reviews." in words(ask(own, play))
    Review.objects.update(asked_at=timezone.now() - timedelta(minutes=1))
    assert "isn't answering" in words(own.get(url))


def test_a_review_that_keeps_stopping_its_worker_is_given_up_and_can_be_tried_again(
    own, player, monkeypatch
):
    url = ask(own, lose(player)).url
    with monkeypatch.context() as broken:
        broken.setattr(Reviewer, "step", lambda _: 1 / 0)
        for _ in range(work.MOST_STARTS):
            with pytest.raises(ZeroDivisionError):
                run_the_worker()
        run_the_worker()
    assert "couldn't finish" in words(own.get(url))
    own.post(f"{url}again/")
    run_the_worker()
    assert "lost the game" in words(own.get(url))


def test_a_review_deleted_while_it_is_being_made_stays_deleted(own, player, monkeypatch):
    url = ask(own, lose(player)).url
    monkeypatch.setattr(Reviewer, "_find_fewest_cells", lambda _: own.post(f"{url}delete/"))
    run_the_worker()
    assert (Review.objects.count(), Puzzle.objects.count()) == (0, 0)


@pytest.mark.parametrize("has_account", [False, True])
def test_a_guests_review_follows_them_into_an_account(client, request, db, has_account):
    deal, turns, _ = lost_game()
    if has_account:
        request.getfixturevalue("review")
    client.post(f"/play/moves/?deal={deal}", {"move": written(turns[:2])})
    url = client.post(f"/reviews/new/?deal={deal}").url
    log_in(client) if has_account else sign_up(client, "newcomer")
    assert client.get(url).status_code == 200
    assert (Student.objects.get().guest, Review.objects.count()) == ("", 1 + has_account)


def test_reviews_are_exported_and_erased_with_the_account(own, player, review):
    assert review.text in own.get("/accounts/export/").getvalue().decode()
    delete_account(player)
    assert not any(model.objects.exists() for model in (Student, Review, Puzzle))
