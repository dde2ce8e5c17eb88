"""Each busy page has a fixed number of queries, and its cache keeps viewers and records apart."""

import pytest

from players.accounts.deletion import delete_account
from ratings.championship import services as standings
from sectors.tests.wins import post
from tests.cast import make_player

pytestmark = pytest.mark.usefixtures("sectors")

# With nothing cached, and with the page cached. Two are the session and its player.
QUERIES = {
    "/": (20, 7),
    "/sectors/1/": (4, 3),
    "/groups/1/": (4, 4),
    "/games/1/": (13, 10),
    "/players/p0/": (14, 5),
    "/players/?q=p": (4, 4),
    "/ratings/": (4, 4),
    "/ratings/?from=2-8-1": (5, 5),
}


@pytest.fixture(autouse=True)
def _nothing_expires(monkeypatch):
    monkeypatch.setattr("freecell_site.home.FRESH_SECONDS", 3600)


@pytest.mark.parametrize("crowd", [2, 12])
def test_queries_do_not_grow_with_the_crowd(client, player, crowd, django_assert_num_queries):
    for number in range(crowd):
        holder = make_player(f"p{number}")
        for deal in (1, number + 2, number + 22):
            post(holder, deal, 4, 100 - number)
    standings.update_standings()
    client.force_login(player)
    for path, counts in QUERIES.items():
        for count in counts:
            with django_assert_num_queries(count, info=path):
                assert client.get(path).status_code == 200


@pytest.mark.parametrize("path", ["/", "/sectors/1/", "/groups/1/", "/games/1/", "/players/ada/"])
def test_a_take_shows_at_once_on_a_page_that_was_cached(client, player, rival, path):
    post(rival, 1, 4, 123)
    client.force_login(player)
    before = client.get(path)
    poll = {"data": {"seen": before.context["version"]}, "headers": {"HX-Request": "true"}}
    assert client.get(path, **poll).status_code == 204
    post(player, 1, 3, 177)
    assert "177 moves" not in before.text
    assert "177 moves" in client.get(path).text
    assert "177 moves" in client.get(path, **poll).text


def test_one_viewers_marks_and_posts_never_reach_another(client, player, rival):
    post(player, 1, 3)
    post(player, 1, 4, 177)
    seen = []
    for viewer in (player, rival):
        client.force_login(viewer)
        pages = client.get("/sectors/1/").text, client.get("/games/1/").text
        seen.append(('class="tile c3 own"' in pages[0], "177 moves" in pages[1]))
    assert seen == [(True, True), (False, False)]


def test_a_deleted_name_leaves_a_cached_map(client, player):
    post(player, 1, 3)
    assert "Deal 1: ada," in client.get("/sectors/1/").text
    delete_account(player)
    assert "Deal 1: deleted-" in client.get("/sectors/1/").text
