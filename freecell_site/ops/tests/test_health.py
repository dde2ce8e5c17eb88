import shutil
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from freecell_site.ops import tasks
from freecell_site.ops.models import Heartbeat
from freecell_site.ops.tests.test_error_pages import database_away
from players.models import Player
from ratings import standings


@pytest.fixture
def beating(db):
    tasks.heartbeat()


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


def problems(client):
    response = client.get("/healthz")
    report = response.json()
    assert response.status_code == (503 if report["problems"] else 200)
    assert report["ok"] == (not report["problems"])
    return " ".join(report["problems"])


def test_a_site_that_keeps_up_is_healthy(client, beating):
    assert not problems(client)


def test_jobs_that_never_ran_or_have_stopped_are_a_problem(client, db):
    assert "Jobs aren't running" in problems(client)
    Heartbeat.objects.create(pk=1, at=ago(600))
    assert "Jobs aren't running" in problems(client)
    tasks.heartbeat()
    assert not problems(client)


def test_owed_work_shows_its_age_and_is_a_problem_once_late(client, beating, player):
    Player.objects.update(stale_since=ago(20))
    assert client.get("/healthz").json()["owed_seconds"]["ranks"] >= 20
    assert not problems(client)

    Player.objects.update(stale_since=ago(600))
    assert "ranks" in problems(client)

    standings.settle()
    assert not problems(client)


def test_a_nearly_full_disk_is_a_problem(client, beating, monkeypatch):
    nearly_full = shutil.disk_usage("/")._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: nearly_full)

    assert "MB free" in problems(client)


def test_a_database_that_is_away_is_reported_as_json(client, transactional_db):
    with database_away():
        assert problems(client) == "The database can't be reached."
        assert client.get("/healthz").json()["database"] is False


def test_pruning_drops_expired_logins_and_stale_queue_files_only(db, settings, tmp_path):
    settings.FREECELL_DATA_DIR = tmp_path
    Session.objects.create(session_key="over", expire_date=ago(1))
    Session.objects.create(session_key="live", expire_date=ago(-60))
    queue = tmp_path / "queue/solver"
    queue.mkdir(parents=True)
    fresh = queue / f"{int(ago(60).timestamp() * 1e9)}-a.json"
    for file in (fresh, queue / "1000-b.json", queue / "1000-c.part"):
        file.touch()

    tasks.prune()

    assert [session.pk for session in Session.objects.all()] == ["live"]
    assert list(queue.iterdir()) == [fresh]
