import pytest

from players.models import Player


@pytest.fixture
def ranked(db):
    """130 names in order, with long runs of equal ratings."""
    rows = [Player(username=f"p{n:03}", rating=500 - n // 40) for n in range(130)]
    Player.objects.bulk_create([*rows, Player(username="banned", rating=999, is_active=False)])
    return [(place, row.username) for place, row in enumerate(rows, 1)]


def page(client, query=""):
    context = client.get(f"/ratings/{query}").context
    return [(place, row.username) for place, row in context["rows"]], context


def test_pages_lead_through_everyone_and_back(client, ranked):
    rows, first = page(client)
    middle, second = page(client, f"?from={first['next']}")
    last, third = page(client, f"?from={second['next']}")
    assert (rows + middle + last, first["previous"], third["next"]) == (ranked, False, [])
    assert page(client, f"?before={third['previous']}")[0] == middle
    assert page(client, f"?before={second['previous']}")[0] == rows


@pytest.mark.parametrize(("name", "first"), [("p002", 0), ("p082", 77)])
def test_a_player_finds_their_own_place(client, ranked, name, first):
    client.force_login(Player.objects.get(username=name))
    assert page(client, "?mine")[0] == ranked[first : first + 50]


@pytest.mark.parametrize("start", ["x", "0-1-1", "1-1", f"1-{2**40}-1", "１-1-1"])
def test_a_place_that_is_not_one_is_not_found(client, db, start):
    assert client.get("/ratings/", {"from": start}).status_code == 404
