import pytest

from tournaments.tests.club import Club


@pytest.fixture
def club(db, monkeypatch):
    return Club(monkeypatch)
