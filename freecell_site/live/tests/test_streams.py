"""Who hears what, and that nothing is missed."""

from datetime import timedelta

import pytest
from django.core.signing import BadSignature
from django.utils import timezone

from common.live import topics
from common.live.topics import LIFETIME, Grant
from common.models import TopicChange
from freecell_site.live.changes import Change, ChangeReader
from freecell_site.live.hub import MOST_UNSENT, REFUSAL, Hub


def heard(stream):
    return [stream.unsent.get_nowait() for _ in range(stream.unsent.qsize())]


def test_a_stream_hears_only_its_topics_and_each_once():
    hub = Hub()
    stream = hub.open([Grant(["a", "b"], None, 100)], 0, 100)
    hub.announce(
        [Change("a", None), Change("a", None), Change("b", {"n": 1}), Change("c", None)], 101
    )
    hub.announce([Change("c", None)], 102)
    assert heard(stream)[1:] == [{"now": 101, "changed": ["a"], "payloads": [("b", {"n": 1})]}]


@pytest.mark.parametrize(
    ("issued", "heard_until", "missed"), [(90, 0, ["a"]), (110, 0, []), (90, 110, [])]
)
def test_a_page_is_told_what_it_missed(issued, heard_until, missed):
    hub = Hub()
    hub.announce([Change("a", None)], 100)
    assert heard(hub.open([Grant(["a"], None, issued)], heard_until, 120))[0]["changed"] == missed


def test_an_old_or_revoked_grant_is_refused():
    hub, grant = Hub(), Grant(["inbox:7"], 7, 100)
    assert heard(hub.open([grant], 0, 101 + LIFETIME.total_seconds())) == [REFUSAL, None]
    stream = hub.open([grant], 0, 101)
    hub.announce([Change(topics.access_topic(7), None), Change("inbox:7", None)], 102)
    assert heard(stream)[1:] == [REFUSAL, None]
    assert heard(hub.open([grant], 0, 103)) == [REFUSAL, None]
    assert not hub.streams


def test_a_grant_cannot_be_altered():
    signature = Grant(["inbox:7"], 7, 100).signed().split(":")[1]
    with pytest.raises(BadSignature):
        Grant.read(f"{Grant(['inbox:8'], 7, 100).signed().split(':')[0]}:{signature}")


def test_a_stream_that_is_not_read_is_closed():
    hub = Hub()
    hub.open([Grant(["a"], None, 100)], 0, 100)
    for _ in range(MOST_UNSENT):
        hub.announce([Change("a", None)], 101)
    assert not hub.streams


def test_a_change_that_commits_after_a_later_one_is_still_read(db):
    reader = ChangeReader()

    def commit(pk):
        TopicChange.objects.create(pk=pk, topic=f"t{pk}")
        return [change.topic for change in reader.read()]

    assert [commit(pk) for pk in (1, 3, 2, 4)] == [["t1"], ["t3"], ["t2"], ["t4"]]
    assert reader.read() == []


def test_changes_are_kept_as_long_as_a_grant_lasts(db):
    topics.publish("a")
    topics.prune(timezone.now() + LIFETIME - timedelta(seconds=5))
    assert TopicChange.objects.count() == 1
    topics.prune(timezone.now() + LIFETIME + timedelta(seconds=5))
    assert not TopicChange.objects.exists()


def test_the_alerts_of_one_player_are_not_granted_to_another(client, player, rival):
    client.force_login(rival)
    assert "data-live" not in client.get(f"/alerts/?player={player.pk}").text
    assert f"inbox:{rival.pk}" in client.get(f"/alerts/?player={rival.pk}").text
