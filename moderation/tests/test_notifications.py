import json

import pytest

from moderation import notifications as kinds
from players.models import Notification
from players.ranks import Rank

REASON = {"reason": "See {this}."}


@pytest.mark.parametrize(
    ("message", "start"),
    [
        (
            kinds.Suspended("2027-01-02T03:04:05+00:00", **REASON),
            "A moderator has suspended you until 2 January 2027, 03:04 UTC. Until then",
        ),
        (
            kinds.GoldGranted("2027-01-02", False, **REASON),
            "A moderator has granted you Gold, until the end of 2 January 2027. The reason",
        ),
        (
            kinds.BestRankAndGoldReset(Rank.BEGINNER, **REASON),
            "A moderator has reset your best rank to Beginner. Reach Advanced to earn Gold again.",
        ),
        (
            kinds.ShutOutOfSector(4, Rank.EXPERT, Rank.GRANDMASTER, **REASON),
            "Sector 4 is now for Expert and up, so you can’t post there.",
        ),
    ],
)
def test_stored_values_are_worded_when_shown_and_the_reason_stays_text(message, start):
    row = Notification.of(1, message)
    row.values = json.loads(json.dumps(row.values))
    assert str(row).startswith(start)
    assert str(row).endswith(" The reason: See {this}.")


def test_changed_figures_are_stored_as_numbers():
    changes = [["points", 1200, 8], ["wins_2", 0, 1], ["rank", 1, 0], ["position", 0, 2]]
    row = Notification.of(1, kinds.FiguresChanged(changes))
    assert row.values == {"changes": changes}
    assert str(row).endswith(
        "changed yours: points 1,200 → 8, 2-cell wins 0 → 1, rank Intermediate → Beginner, "
        "position none → group lead."
    )
