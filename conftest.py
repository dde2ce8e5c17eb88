"""The cast and the fixtures that every app's tests share."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from freecell_site.celery import app as celery_app
from freecell_site.support import fragments
from sectors.openings import open_first_sectors
from tests.cast import make_player

pytest_plugins = ["tests.chromium"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _empty_cache():
    fragments.clear()


@pytest.fixture
def player(db):
    return make_player("ada")


@pytest.fixture
def rival(db):
    return make_player("rival")


@pytest.fixture
def inline_jobs():
    """Nudged tasks run at once in the same process. Without this they go nowhere."""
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
