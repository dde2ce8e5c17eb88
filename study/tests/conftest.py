import pytest

from study import reviewing


@pytest.fixture(autouse=True)
def _brief_searches(monkeypatch):
    monkeypatch.setattr(reviewing, "FOR_ONE_LINE", 12_000)
    monkeypatch.setattr(reviewing, "FOR_A_CELL_COUNT", 100_000)
