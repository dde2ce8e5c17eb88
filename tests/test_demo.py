from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from community.models import League, SeasonScore
from community.selectors.teams import league_table
from daily.models import DailyWin
from events.models import Entry, Event
from freecell_site.demo import simulated_players
from games.models import SavedLine
from games.rules import score
from players.models import Player
from ratings.models import ClubResult
from sectors.models import Game, Post
from sectors.models.territory import AT_PAR
from streaks.models import StreakRecord
from study.models import Puzzle
from targets.models import Watch


def test_the_demo_is_a_living_site_of_simulated_players_with_real_wins(
    sectors, settings, tmp_path, monkeypatch, client
):
    settings.FREECELL_DATA_DIR = tmp_path / "data-demo"
    settings.FREECELL_DATA_DIR.mkdir()
    settings.FREECELL_CLUB_COUNTDOWN_SECONDS = 0
    monkeypatch.setattr(
        simulated_players, "PROFILES", dict.fromkeys(simulated_players.PROFILES, ((3, 4), 2))
    )
    for _ in range(2):
        call_command("fill_demo", stdout=StringIO())

    assert Post.objects.count() > 15
    for post in Post.objects.all():
        assert score(post.game_id, post.solution).score == (post.cells_used, post.moves)
    assert not Player.objects.filter(is_simulated=False).exists()
    assert (Game.objects.filter(AT_PAR).count(), ClubResult.objects.count()) == (4, 7)
    assert StreakRecord.objects.filter(best__gt=0).exists()
    assert Watch.objects.count() == 4
    assert SavedLine.objects.filter(tree__deal=617).count() >= 4
    assert len(client.get("/games/617/").context["played"]) == 4
    assert sorted(event.status for event in Event.objects.filter(visibility="public")) == [
        "finished",
        "running",
    ]
    assert Entry.objects.filter(has_trophy=True).count() == 9
    assert len(league_table(League.objects.get(team__is_simulated=True))) == 7
    assert SeasonScore.objects.filter(trophy__isnull=False).count() == 3
    assert DailyWin.objects.exists()
    assert Puzzle.objects.earliest("pk").rated_tries == 10
    assert "simulated" in client.get("/").text
    call_command("rebuild_standings", "--check", stdout=StringIO(), stderr=StringIO())


def test_simulated_players_are_kept_out_of_a_real_site(db):
    with pytest.raises(CommandError, match="serve --demo"):
        call_command("fill_demo")
