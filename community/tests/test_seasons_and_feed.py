from datetime import UTC, datetime
from importlib import import_module
from io import StringIO
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from community.models import SeasonScore
from community.selectors.feed import feed
from community.services import seasons
from events.tests import helpers as events
from moderation.tests.helpers import ModeratorClient, inbox, make_moderator
from players import presence
from players.accounts import following
from ratings.championship import services as standings
from sectors.tests.wins import post
from streaks.models import StreakRecord
from tests.cast import client_of, make_player

pytestmark = pytest.mark.usefixtures("sectors")


def rebuild(*options):
    call_command("rebuild_standings", *options, stdout=StringIO(), stderr=StringIO())


def names(client, month):
    return [row["name"] for row in client.get(f"/api/v1/seasons/{month}").json()["items"]]


@pytest.fixture
def two_months(clock, player, rival):
    """In January ada takes two deals and the rival one. In February only the rival does."""
    clock.now = datetime(2031, 1, 31, 23, 59, 59, tzinfo=UTC)
    for deal, each in enumerate((player, player, rival), 1):
        post(each, deal, 4)
    clock.wait(1)
    post(rival, 4, 4)
    standings.update_standings()
    clock.wait(600)
    seasons.give_due_trophies()


def test_a_season_is_a_month_in_utc_and_ends_with_trophies(two_months, client, player):
    client.cookies["zone"] = "Pacific/Auckland"
    assert (names(client, "2031-01"), names(client, "2031-02")) == (["ada", "rival"], ["rival"])
    assert "You won the season of January 2031" in inbox(player)[-1]
    assert "First place" in client.get("/players/ada/").text
    rebuild("--check")


def test_a_void_corrects_a_past_season(two_months, client, player):
    ModeratorClient(make_moderator("umpire")).rule(player, "void-results")
    assert names(client, "2031-01") == ["rival"]
    assert SeasonScore.objects.get(trophy__isnull=False).trophy == 1
    assert "First place" not in client.get("/players/ada/").text
    standings.update_standings()
    rebuild("--check")


def test_a_rebuild_and_an_upgrade_both_get_the_seasons_from_the_ledger(two_months):
    def scores():
        return set(SeasonScore.objects.values_list("month", "player", "points", "trophy"))

    right = scores()
    SeasonScore.objects.update(points=1, trophy=None)
    with pytest.raises(CommandError, match="differences"):
        rebuild("--check")
    rebuild()
    assert scores() == right
    SeasonScore.objects.all().delete()
    upgrade = import_module("community.migrations.0002_past_seasons")
    upgrade.count_takes(apps, SimpleNamespace(connection=connection))
    assert scores() == right


def test_the_feed_has_each_kind_of_news_of_those_followed(two_months, player, rival, clock):
    for deal in range(10, 40):
        post(player, deal, 2)
    clock.wait(1)
    standings.update_standings()
    StreakRecord.objects.create(player=player, columns=8, cells=4, best=5, best_at=clock.now)
    clock.wait(7200)
    events.finished(player, [player, *(make_player(f"p{number}") for number in range(3))])
    following.follow(rival, player)
    items = feed(rival.follows.values("followed"))
    assert {item.row.player for item in items} == {player}
    assert {item.kind for item in items} == {"take", "promotion", "streak", "event"}
    page = client_of(rival).get("/").text
    assert "has a new best streak at 8×4: 5" in page
    assert "reached the rank of" in page


@pytest.mark.parametrize("hides", [False, True])
def test_a_player_can_hide_that_they_are_online(player, rival, hides):
    following.follow(rival, player)
    client_of(player).post("/accounts/", {"hides_presence": "on"} if hides else {})
    presence.note(player.pk)
    assert ("/players/ada/" in client_of(rival).get("/feed/").text) != hides
    assert ("1 player is online" in client_of(rival).get("/").text) != hides
