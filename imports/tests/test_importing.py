from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Origin, SavedLine
from imports import faults, hooks, models
from imports.models import Collection, Entry
from imports.services import steps, work
from imports.tests.helpers import catalogue, checked, confirm, finish_work, send, solved, ticked
from moderation.flags import sweep
from moderation.models import Case
from moderation.tests.helpers import fresh, words
from players.accounts.deletion import delete_account
from sectors.models import Post
from sectors.services import pars
from sectors.tests.wins import AT_PAR, post
from tests.cast import client_of, together

pytestmark = pytest.mark.usefixtures("sectors")
HTMX = {"HX-Request": "true"}


@pytest.fixture
def client(player):
    return client_of(player)


def table(client, url):
    return [row.sentence for row in client.get(url).context["rows"]]


def test_a_collection_is_checked_shown_and_then_posted_or_kept(client, player, rival):
    post(rival, 4, 2, 80)
    pars.store(1, AT_PAR[1])
    files = {
        "all.txt": f"{catalogue(1)}#1\n{AT_PAR[1]}\n{catalogue(4, 5, 101, 617)}#6\n1a 1a\n",
        "game-7 (2).txt": solved(7).encode("utf-16"),
        "nameless.txt": solved(8),
        "empty.txt": "",
    }
    url = checked(client, files)
    expected = [
        "Solution 2 is to the same deal",
        "you would take it and earn 32 points. That is par",
        "wouldn't beat rival’s record of 2 cells and 80 moves. It would still count",
        "Nobody holds deal 5",
        "doesn't accept pasted solutions",
        "Sector 7 isn't open yet",
        "Move 2",
        "Nobody holds deal 7",
        "which deal",
        "This file is empty.",
    ]
    for sentence, wanted in zip(table(client, url), expected, strict=True):
        assert wanted in sentence
    assert ticked(client, url) == ["2", "3", "4", "8"]
    assert not player.posts.exists()
    assert not SavedLine.objects.exists()

    confirm(client, url, chosen=[2, 3, 5, 7, 8])
    assert list(player.posts.order_by("pk").values_list("game", "source")) == [
        (1, "pasted"),
        (4, "pasted"),
        (7, "pasted"),
    ]
    kept = SavedLine.objects.filter(origin=Origin.PASTED, score_cells__isnull=False)
    assert sorted(kept.values_list("tree__deal", flat=True)) == [1, 1, 4, 5, 7, 101, 617]
    results = table(client, url)
    assert results[1:4] == [
        "Posted: it set the record and earned 32 points.",
        "Posted: it took nothing.",
        "Kept as one of your lines.",
    ]
    assert "doesn't accept pasted" in results[4]
    assert client.get(url).context["totals"].points == fresh(player).points
    sweep.run()
    assert Case.objects.get().kind == "pasted_par"


def test_sending_it_twice_changes_nothing(client, player):
    files = {"a.txt": catalogue(1), "b.txt": catalogue(2)}
    url = checked(client, files)
    confirm(client, url, chosen=[1])
    confirm(client, url, chosen=[1, 2])
    assert checked(client, dict(reversed(files.items()))) == url
    renamed = checked(client, {"c.txt": catalogue(1)})
    assert table(client, renamed) == ["You have posted this win already."]
    confirm(client, renamed, chosen=[1])
    assert (Post.objects.count(), SavedLine.objects.count()) == (1, 2)


def test_two_workers_and_two_clicks_at_once_do_it_once(transactional_db, player):
    files, clients = {"a.txt": catalogue(1, 2, 3, 4)}, [client_of(player) for _ in range(2)]
    [url] = set(together([lambda each=each: send(each, files).url for each in clients]))
    together([finish_work] * 2)
    together([lambda each=each: each.post(url, {"post": [1, 2, 3]}) for each in clients])
    together([finish_work] * 2)
    assert (Post.objects.count(), SavedLine.objects.count()) == (3, 4)
    assert Collection.objects.get().status == "done"
    assert fresh(player).games_held == 3


def test_the_bar_follows_the_job_and_a_lost_message_is_made_up_for(client, clock, request):
    url = send(client, {"a.txt": catalogue(1, 2, 3)}).url
    work.work_on(Collection.objects.get().pk, seconds=0)
    bar = client.get(url, headers=HTMX)
    assert 'value="1" max="3"' in bar.text
    seen = client.get(url).context["version"]
    assert client.get(url, {"seen": seen}, headers=HTMX).status_code == 204
    assert hooks.ImportsMaintenance().pending_work()["imports"] == clock.now
    request.getfixturevalue("inline_jobs")
    clock.wait(11)
    work.resume_stalled()
    assert client.get(url, headers=HTMX)["HX-Refresh"] == "true"
    assert ticked(client, url) == ["1", "2", "3"]


def test_posts_wait_for_the_throttle_and_can_be_stopped(client, limit, clock):
    limit("post", 2)
    url = checked(client, {"a.txt": catalogue(1, 2, 3, 4, 5)})
    confirm(client, url)
    assert (Post.objects.count(), SavedLine.objects.count()) == (2, 5)
    assert "limit on posts" in client.get(url).text
    assert hooks.ImportsMaintenance().pending_work() == {"imports": None}
    client.post(f"{url}remove/")
    clock.wait(1800)
    finish_work()
    assert Post.objects.count() == 3
    client.post(f"{url}stop/")
    finish_work()
    assert table(client, url)[3:] == ["Kept as one of your lines."] * 2


def test_admission_is_judged_again_when_posting(client, player):
    url = checked(client, {"a.txt": catalogue(1)})
    chosen = ticked(client, url)
    player.suspended_until = timezone.now() + timedelta(days=1)
    player.save()
    confirm(client, url, chosen)
    assert "suspended" in table(client, url)[0]
    assert (Post.objects.count(), SavedLine.objects.count()) == (0, 1)


def test_a_win_with_no_room_in_its_tree_is_still_posted(client, settings):
    settings.FREECELL_TREE_LINES = 1
    url = checked(client, {"b.txt": f"{catalogue(1, 2)}#1\n{AT_PAR[1]}\n#2\n{AT_PAR[2]}"})
    confirm(client, url, chosen=[3])
    posted, unkept = table(client, url)[2:]
    assert posted.startswith("Posted")
    assert "no room" in unkept


def test_the_table_takes_no_more_queries_for_more_rows(client):
    def queries(*deals):
        url = checked(client, {"a.txt": catalogue(*deals)})
        with CaptureQueriesContext(connection) as made:
            client.get(url)
        return len(made)

    assert queries(1) == queries(*range(1, 9))


def test_the_most_solutions_can_be_confirmed_at_once(client):
    url = checked(client, {"a.txt": catalogue(1)})
    assert client.post(url, {"post": list(range(1, models.MAX_ENTRIES + 1))}).url == url
    assert client.post(url, {"post": "first"}).status_code == 400


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "Choose one or more files"),
        (dict.fromkeys("ab", b" " * (3 << 20)), "at most 5 MB"),
        ({"a": "#1\n1a 2b 3c\n" * 1000, "b": "#2\n1a 2b 3c\n" * 1001}, "at most 2,000 solutions"),
        (dict.fromkeys(map(str, range(101)), "1a"), "at most 100 files"),
    ],
)
def test_past_a_limit_it_is_named(client, files, reason):
    assert reason in words(send(client, files))
    assert not Collection.objects.exists()


def test_what_a_file_holds_stays_text(client):
    markup = "<img src=x onerror=alert(1)>"
    files = {f"{markup}\u202e1.txt": f"1a\0 2b 3c {markup}", "9" * 40: bytes(range(256)) * 9}
    files["big.txt"] = f"#{'9' * 30}\n1a 2b 3c\n\n#9999999999\n1a 2b 3c"
    page = client.get(checked(client, files))
    assert "<img src=x" not in page.text
    assert "\u202e" not in page.text
    assert page.context["totals"].wins == 0


def test_old_imports_make_room_but_unfinished_ones_do_not(client, limit):
    urls = [checked(client, {f"{n}.txt": "1a"}) for n in range(models.MAX_COLLECTIONS)]
    assert "10 unfinished imports" in words(send(client, {"more.txt": "1a"}))
    confirm(client, urls[3])
    assert send(client, {"more.txt": "1a"}).status_code == 302
    assert client.get(urls[3]).status_code == 404
    limit("import", 1)
    assert send(client, {"yet more.txt": "1a"}).status_code == 429


def test_it_is_exported_pruned_and_erased(client, player, rival):
    confirm(client, checked(client, {"mine.txt": catalogue(1)}))
    send(client_of(rival), {"theirs.txt": catalogue(2)})
    exported = client.get("/accounts/export/").getvalue()
    assert b"mine.txt" in exported
    assert b"theirs.txt" not in exported

    hooks.ImportsMaintenance().prune(timezone.now() + models.KEPT_FOR)
    assert Collection.objects.get().player == rival
    assert (player.posts.count(), SavedLine.objects.count()) == (1, 1)
    entry = Entry.objects.get()
    delete_account(rival)
    steps.check(rival, entry)  # A worker had it in hand.
    assert not Collection.objects.exists()
    assert not Entry.objects.exists()


def test_a_fault_is_worded_when_it_is_shown(client, monkeypatch):
    twice = "\n".join(["AS AS 2S 3S 4S 5S 6S"] * 4 + ["AH 2H 3H 4H 5H 6H"] * 4)
    files = {"a.txt": "#6\n1a 1a\n#7\n1a zz9\n#8\n1a\n", "b.txt": f"{twice}\n1a\n", "c.txt": ""}
    url = checked(client, files)
    stored = list(Entry.objects.order_by("number").values_list("reason", flat=True))
    assert table(client, url) == stored
    monkeypatch.setattr(faults, "gettext", lambda text: text if text == "1,000" else f"[{text}]")
    assert [sentence[0] for sentence in table(client, url)] == ["["] * len(stored)
