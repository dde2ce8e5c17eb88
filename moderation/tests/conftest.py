import pytest

from moderation.tests.desk import Desk, make_moderator
from tests.cast import make_player


@pytest.fixture
def moderator(db):
    return make_moderator("umpire")


@pytest.fixture
def desk(moderator, sectors):
    return Desk(moderator)


@pytest.fixture
def top_desk(sectors):
    return Desk(make_player("owner", is_staff=True, is_superuser=True))
