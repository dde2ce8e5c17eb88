import pytest

from players.accounts import following
from players.models import Follow, Player
from tests.cast import make_player

HTMX = {"HX-Request": "true"}


@pytest.fixture
def client(client, player):
    client.force_login(player)
    return client


def test_following_and_unfollowing_are_harmless_when_repeated(client, rival):
    for _ in range(2):
        assert ">Unfollow<" in client.post("/following/RIVAL/", headers=HTMX).text
    assert Follow.objects.get().followed == rival
    for _ in range(2):
        assert client.post("/following/rival/", {"unfollow": "1"}).url == "/players/rival/"
    assert not Follow.objects.exists()


def test_the_list_holds_just_those_followed_best_first(client, player, rival):
    for name, rating in (("low", 5), ("high", 1234), ("banned", 9)):
        following.follow(player, make_player(name, rating=rating))
    following.follow(rival, player)
    Player.objects.named("banned").update(is_active=False)
    response = client.get("/following/")
    assert [row.username for row in response.context["page"].rows] == ["high", "low"]
    assert "1,234" in response.text


@pytest.mark.parametrize(
    ("name", "reason"), [("ada", "yourself"), ("banned", "closed"), ("third", "at most 1 ")]
)
def test_a_refusal_says_why(client, player, rival, settings, name, reason):
    settings.FREECELL_MAX_FOLLOWED = 1
    make_player("banned", is_active=False)
    make_player("third")
    following.follow(player, rival)
    response = client.post(f"/following/{name}/", headers=HTMX)
    assert response.status_code == 409
    assert reason in response.text
    assert Follow.objects.count() == 1


def test_a_guest_logs_in_and_returns_to_the_players_page(client, rival):
    client.logout()
    assert client.post("/following/rival/").url == "/accounts/login/?next=/players/rival/"
    assert not Follow.objects.exists()
