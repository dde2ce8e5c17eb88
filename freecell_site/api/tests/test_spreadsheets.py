import pytest

from freecell_site.api import spreadsheets
from players.models import Player
from tests.cast import make_player

pytestmark = pytest.mark.django_db


def test_the_download_is_the_whole_list_with_the_columns_of_the_json(download, get, monkeypatch):
    monkeypatch.setattr(spreadsheets, "BATCH", 25)
    Player.objects.bulk_create(Player(username=f"p{n}", rating=n // 2) for n in range(62))
    items = get("ratings/championship")["items"] + get("ratings/championship?page=2")["items"]
    rows = download("ratings/championship.csv")
    assert [int(row["place"]) for row in rows] == list(range(1, 61))
    assert [(row["player"], int(row["rating"]), list(row)) for row in rows] == [
        (item["player"], item["rating"], list(item)) for item in items
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(1)", "\t=1", "\r=1", "＝1", '=",=1'])
def test_a_formula_stays_text_even_in_a_name_that_no_form_would_accept(download, name):
    Player.objects.filter(pk=make_player("ada", rating=5).pk).update(username=name)
    [row] = download("ratings/championship.csv")
    assert (row["player"], row["rating"]) == (f"'{name}", "5")


def test_downloads_are_throttled(client, download, limit):
    limit("csv", 1)
    assert download("ratings/championship.csv") == []
    assert client.get("/api/v1/ratings/championship.csv").status_code == 429
