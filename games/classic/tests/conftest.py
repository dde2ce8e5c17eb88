import random

import pytest

from games.classic import pools
from games.rules.deals import shuffled_deck


@pytest.fixture(autouse=True)
def _seeded_shuffles(monkeypatch):
    source = random.Random(1)
    monkeypatch.setattr(pools, "secret_deck", lambda: shuffled_deck(source))
