"""The cast and the fixtures that every app's tests share."""

import gc
import os
import random
from pathlib import Path

import hypothesis
import pytest
from django.core.cache import cache
from django.db import connection

from freecell_site.celery import app as celery_app
from games.rules.deals import shuffled_deck
from games.services import pools
from sectors.services.openings import open_first_sectors
from tests.cast import make_player
from tests.clock import Clock
from tests.database import copy_migrated_sqlite
from tournaments.tests.club import Club

pytest_plugins = ["tests.chromium"]

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")


def pytest_collection_finish():
    """As `serve` does: the collector needn't look at all that is imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def django_db_keepdb():
    """On SQLite the tests start from a copy of a migrated database."""
    if connection.vendor != "sqlite":
        return False
    copy_migrated_sqlite(connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """On SQLite each process has a scratch folder of its own, and so needs no other name."""
    if connection.vendor != "sqlite":
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture
def player(db):
    return make_player("ada")


@pytest.fixture
def rival(db):
    return make_player("rival")


@pytest.fixture
def clock(time_machine):
    return Clock(time_machine)


@pytest.fixture
def club(db, time_machine):
    return Club(time_machine)


@pytest.fixture
def limit(settings):
    """`limit("post", 3)`: throttle that action to so many an hour."""

    def limit(action, count):
        rates = settings.FREECELL_THROTTLE_RATES
        settings.FREECELL_THROTTLE_RATES = {**rates, action: (count, 3600)}

    return limit


@pytest.fixture
def inline_jobs():
    """Enqueued tasks run at once in the same process. Without this they go nowhere."""
    celery_app.conf.update(CELERY_TASK_ALWAYS_EAGER=True, CELERY_TASK_EAGER_PROPAGATES=True)
    yield
    celery_app.conf.update(CELERY_TASK_ALWAYS_EAGER=False)


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("FREECELL_CORPUS")
    if not folder:
        pytest.skip("FREECELL_CORPUS doesn't name a folder of reference data")
    return Path(folder)


@pytest.fixture
def sectors(db):
    """Sector 1 is general, 2 is for beginners and 3 is advanced."""
    open_first_sectors()


@pytest.fixture
def seeded_shuffles(monkeypatch):
    source = random.Random(1)
    monkeypatch.setattr(pools, "secret_deck", lambda: shuffled_deck(source))
