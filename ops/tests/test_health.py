import shutil
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.services import refill
from ops import tasks
from ops.models import Heartbeat
from ops.tests.test_error_pages import database_away
from players.models import Player
from ratings.championship import services as standings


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
    Heartbeat.objects.create(queue="default", at=ago(600))
    assert "Jobs aren't running" in problems(client)
    tasks.heartbeat()
    assert not problems(client)


def silence(queue, seconds):
    Heartbeat.objects.filter(queue=queue).update(at=ago(seconds))


def test_a_silent_hints_worker_is_a_problem_until_it_answers(client, beating):
    silence("hints", 600)
    tasks.heartbeat()
    assert problems(client).startswith("The hints worker hasn't answered for 6")
    assert client.get("/healthz").json()["silent_seconds"]["hints"] >= 600

    tasks.hints_heartbeat()
    assert not problems(client)


def test_the_solver_may_be_silent_while_it_compiles_and_no_longer(client, beating, monkeypatch):
    silence("solver", 170)
    assert not problems(client)
    silence("solver", 400)
    assert problems(client).startswith("The solver worker hasn't answered")

    monkeypatch.setattr(refill, "shortages", list)
    tasks.solve()
    assert not problems(client)


def test_no_worker_is_blamed_for_the_time_that_the_site_was_stopped(client, beating):
    Heartbeat.objects.update(at=ago(86_400))
    assert problems(client) == "Jobs aren't running: look at beat, the worker and the queue."
    tasks.heartbeat()
    assert not problems(client)


def test_owed_work_shows_its_age_and_is_a_problem_once_late(client, beating, player):
    Player.objects.update(stale_since=ago(20))
    assert client.get("/healthz").json()["owed_seconds"]["ranks"] >= 20
    assert not problems(client)

    Player.objects.update(stale_since=ago(600))
    assert "ranks" in problems(client)

    standings.update_standings()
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
