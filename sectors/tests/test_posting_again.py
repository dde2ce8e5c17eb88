"""One-cell wins that counted as two, posted again once their player is Gold."""

import pytest
from django.utils.html import escape

from games.rules import score
from players.models import Player
from players.ranks import Rank
from sectors.models import Game, Post, Sector
from sectors.services import pars
from sectors.services.corrections import set_voided
from sectors.services.posting import post_win
from sectors.tests.wins import AT_PAR, post
from tests.cast import client_of, make_player, together

pytestmark = pytest.mark.usefixtures("sectors")
PAGE = "/posts/again/"


def win_game_2(player, detours=0):
    """A real one-cell win, each detour two moves longer."""
    moves = AT_PAR[2].replace("57 5a", "57 " + "7a a7 " * detours + "5a", 1)
    return post_win(player, 2, score(2, moves), Post.Source.PLAYED, [5, 9]).post


def make_gold(player):
    Player.objects.filter(pk=player.pk).update(gold_granted=True)


@pytest.fixture
def client(player):
    return client_of(player)


def test_one_click_posts_each_win_and_says_what_became_of_it(client, player):
    worse, better = win_game_2(player, 1), win_game_2(player)
    shut_out = post(player, 101, 1)
    make_gold(player)
    Player.objects.update(best_rank=Rank.ADVANCED)
    page = client.get(PAGE)
    assert page.context["batch"] == [better, worse]
    assert "Sector 2 is for Beginner to Intermediate" in page.text

    after = client.post(PAGE, {"win": [worse.pk, better.pk, shut_out.pk]}, follow=True)
    said = [words for _, _, words in after.context["results"]]
    assert "earned 512 points" in said[0]
    assert "doesn't beat your own record of 1 cell and 84 moves" in said[1]
    assert said[2].startswith("Sector 2 is for")
    record = Game.objects.get(pk=2).record
    assert (record.cells, record.source, record.timings) == (1, "played", [5, 9])
    assert [win for win, _ in after.context["wins"]] == [shut_out]
    assert "<form" not in after.text.split("<footer")[0]


def test_a_click_has_a_limit_and_a_second_one_goes_no_further(client, player, monkeypatch, limit):
    monkeypatch.setattr("sectors.views.reposts.MAX_PER_CLICK", 2)
    limit("post", 2)
    wins = [win_game_2(player, detours).pk for detours in range(3)]
    make_gold(player)
    page = client.get(PAGE)
    assert "Post the first 2 of 3" in page.text
    sent = {"win": [win.pk for win in page.context["batch"]]}
    assert client.post(PAGE, sent).url == client.post(PAGE, sent).url
    assert "Too many" not in client.get(PAGE).text
    assert Post.objects.filter(cells=1).count() == 2
    assert client.post(PAGE, {"win": wins}).status_code == 400

    throttled = client.post(PAGE, follow=True).text
    assert "Too many posts" in throttled
    assert "It can still be posted." in throttled


@pytest.mark.parametrize("path", [PAGE, "/posts/{}/again/"])
def test_two_clicks_at_once_post_once_and_lead_to_one_place(transactional_db, player, path):
    original = win_game_2(player)
    make_gold(player)
    clients, path, sent = [client_of(player) for _ in "12"], path.format(original.pk), original.pk
    first, second = together(
        [lambda c=c: c.post(path, {"win": sent}, follow=True) for c in clients]
    )
    assert first.redirect_chain == second.redirect_chain
    assert Post.objects.filter(cells=1).count() == 1
    for answer in (first, second):
        assert "earned 512 points" in answer.text
        assert not list(answer.context["messages"])


def test_a_second_click_is_not_refused_for_the_rank_that_the_first_one_earned(client, player):
    path = f"/posts/{win_game_2(player).pk}/again/"
    make_gold(player)
    first = client.post(path)
    Sector.objects.filter(pk=1).update(highest_rank=Rank.INTERMEDIATE)
    Player.objects.update(best_rank=Rank.ADVANCED)
    assert client.post(path).url == first.url


def freeze(player):
    win_game_2(make_player("gold", gold_granted=True))
    pars.store(2, AT_PAR[2])


def void_it_in_full(player):
    set_voided([win_game_2(player).pk], voided=True)


@pytest.mark.parametrize(
    ("happening", "reason"),
    [
        (lambda player: Player.objects.update(gold_granted=False), "only Gold players post"),
        (freeze, "moves are public"),
        (void_it_in_full, "has voided your post"),
    ],
)
def test_a_win_that_can_not_be_posted_again_says_why(client, player, happening, reason):
    original = win_game_2(player)
    make_gold(player)
    happening(player)
    before = Post.objects.count()
    for response in (
        client.get(PAGE),
        client.get(original.get_absolute_url()),
        client.post(PAGE, {"win": original.pk}, follow=True),
        client.post(f"/posts/{original.pk}/again/", follow=True),
    ):
        assert escape(reason).lower() in response.text.lower()
        assert 'button class="primary"' not in response.text
    assert Post.objects.count() == before


def test_nobody_posts_or_sees_another_players_wins(client, player, rival):
    theirs = win_game_2(rival)
    make_gold(player)
    assert not client.post(PAGE, {"win": theirs.pk}, follow=True).context["results"]
    assert not client.get(PAGE, {"win": theirs.pk}).context["results"]
    assert Post.objects.count() == 1


def test_the_page_is_linked_for_as_long_as_there_is_something_to_post(client, player):
    paths = ["/games/2/", "/players/ada/posts/", win_game_2(player).get_absolute_url()]

    def linked():
        return [f'href="{PAGE}"' in client.get(path).text for path in paths]

    assert linked() == [False] * 3
    make_gold(player)
    assert linked() == [True] * 3
    client.post(PAGE)
    assert linked() == [False] * 3


def test_a_one_cell_win_is_not_said_to_use_as_many_cells_as_a_two_cell_record(client, player):
    post(player, 2, 2)
    page = client.get(win_game_2(player).get_absolute_url()).text
    assert "earns no points, since it counts as 2 cells too" in page
