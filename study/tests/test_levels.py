from statistics import mean
from urllib.parse import parse_qs, urlsplit

import pytest

from common import jobs
from games.rules import levels
from games.rules.deals import CLASSIC, VARIANTS, Variant, numbered_deck
from games.solver import casual
from moderation.tests.helpers import words
from streaks.tests.helpers import EASY_DEAL, solution
from study import tasks
from study.models import Grade
from study.services import grades

HTMX = {"HX-Request": "true"}


def level_of(deal, variant=CLASSIC):
    return casual.level_of(numbered_deck(deal), variant)


def dealt_by(response):
    return int(parse_qs(urlsplit(response.url).query)["deal"][0])


def test_this_machine_grades_as_the_table_does():
    for variant in filter(levels.has_levels, (*VARIANTS[::6], CLASSIC)):
        firsts = [deals[0] for deals in levels.scale_of(variant).deals]
        assert [level_of(deal, variant) for deal in firsts] == [1, 2, 3, 4, 5]


def test_each_level_holds_about_a_fifth():
    for variant in filter(levels.has_levels, VARIANTS):
        sizes = [len(deals) for deals in levels.scale_of(variant).deals]
        assert all(0.15 < size / sum(sizes) < 0.25 for size in sizes), variant
    unseen = [level_of(deal) for deal in range(700_001, 700_151)]
    assert all(15 <= unseen.count(level) <= 45 for level in levels.LEVELS)


def test_deals_that_need_no_cell_come_out_easy_and_those_that_need_four_hard(corpus):
    rows = [line.split() for line in (corpus / "min-cells.txt").read_text().splitlines()]
    none, four = ([int(deal) for deal, cells in rows if cells == n][:30] for n in "04")
    assert mean(map(level_of, none)) < 2
    assert mean(map(level_of, four)) > 4.5


def test_a_page_never_waits_and_shows_the_level_once_it_is_known(client, db, monkeypatch):
    queued = []
    monkeypatch.setattr(jobs, "enqueue", lambda *message: queued.append(message))
    assert client.get("/api/v1/deals/11982").json()["difficulty"] is None
    assert "being worked out" in words(client.get("/games/11982/"))
    assert client.get("/games/11982/level/", headers=HTMX).status_code == 204
    assert (queued, Grade.objects.count()) == ([("study.tasks.ask_for_levels", 11982, 11982)], 0)
    tasks.ask_for_levels(11982, 11982)
    tasks.sweep()
    assert client.get("/api/v1/deals/11982").json()["difficulty"] == 5
    for address in ("/games/11982/", "/games/11982/level/"):
        assert "level 5 of 5" in words(client.get(address))


def test_the_sector_map_can_show_levels(client, db, inline_jobs, monkeypatch):
    monkeypatch.setattr(casual, "level_of", lambda deck, _: deck[0] % 5 + 1)
    assert "level-map" not in client.get("/sectors/2/").text
    assert not Grade.objects.exists()
    assert 'hx-get="/sectors/2/levels/"' in client.get("/sectors/2/?show=difficulty").text
    whole = client.get("/sectors/2/levels/").text
    assert f"Deal 101: level {numbered_deck(101)[0] % 5 + 1}," in whole
    assert "hx-get" not in whole


def test_only_so_many_deals_wait(db, monkeypatch):
    monkeypatch.setattr(grades, "MOST_WAITING", 2)
    for deal in range(1, 5):
        grades.record_request(range(deal, deal + 1))
    assert Grade.objects.count() == 2


@pytest.mark.parametrize("variant", [CLASSIC, Variant(8, 2)])
@pytest.mark.parametrize("level", [1, 5])
def test_practice_can_be_asked_for_by_level_and_new_games_keep_it(client, db, level, variant):
    dealt = client.get(f"/play/?level={level}&cells={variant.cells}")
    assert level_of(dealt_by(dealt), variant) == level
    assert f'name="level" value="{level}"' in client.get(dealt.url).text


def test_a_level_that_cant_be_had_is_explained(client, db):
    assert "Levels go from 1 to 5." in client.get("/play/?level=6").text
    assert (
        "Too few deals can be won"
        in client.get("/play/?level=1&columns=4&cells=1", follow=True).text
    )


def test_a_newcomers_deals_are_easy_until_three_wins(client, db, monkeypatch):
    monkeypatch.setattr("games.rules.winnable.random_deal", lambda variant: (999_999, variant))
    easy = levels.scale_of(CLASSIC).deals[0]
    assert client.get("/").context["play"].deal in easy
    for after in range(3):
        assert dealt_by(client.get("/play/?cells=4")) in easy
        client.post(f"/play/moves/?deal={EASY_DEAL}&cells={4 + after}", {"move": solution()})
    assert dealt_by(client.get("/play/?cells=4")) == 999_999
