from datetime import timedelta

import pytest
from django.utils import timezone


def record(player, columns, cells, days_ago=0, **figures):
    when = timezone.now() - timedelta(days=days_ago)
    player.streak_records.create(
        columns=columns, cells=cells, finished_at=when, best_at=when, **figures
    )


@pytest.mark.parametrize(("kind", "names"), [("current", ["ada"]), ("best", ["rival", "ada"])])
def test_each_list_is_of_one_variant_in_json_and_csv(download, get, player, rival, kind, names):
    record(player, 8, 4, wins=3, losses=1, current=2, best=2)
    record(rival, 8, 4, days_ago=15, wins=5, current=5, best=5)
    record(rival, 10, 10, wins=9, current=9, best=9)
    assert [row["player"] for row in get(f"streaks/8x4/{kind}")["items"]] == names
    assert [row["player"] for row in download(f"streaks/8x4/{kind}.csv")] == names
    assert [row[kind] for row in get(f"streaks/10x10/{kind}")["items"]] == [9]


def test_a_players_statistics_start_with_the_overall_ones(get, player):
    record(player, 8, 4, wins=3, losses=1)
    record(player, 0, 0, wins=4, losses=4)
    rows = get("players/ada/streaks")["items"]
    assert [(row["variant"], row["played"], row["win_percentage"]) for row in rows] == [
        ("overall", 8, 50),
        ("8x4", 4, 75),
    ]


@pytest.mark.parametrize("path", ["3x4/best", "8x11/best.csv", "8x4%0A/best", "8x4/worst"])
def test_an_unknown_list_is_a_404(get, path):
    assert get(f"streaks/{path}", 404)["detail"]
