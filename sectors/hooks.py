"""The interface through which higher apps react to changes in the championship."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from common.hooks import Registry
from sectors.models import Game


class PointsChange(NamedTuple):
    post_id: int
    player_id: int
    points: int


class ChampionshipListener:
    """All are called under the championship's lock."""

    def standings_stale(self) -> None:
        """Groups or players have been marked stale."""

    def games_changed(self, deals: Collection[int]) -> None:
        """The record or the par of each may have changed."""

    def points_changed(self, changes: Sequence[PointsChange]) -> None:
        """Takes have been made, taken away or valued afresh."""

    def par_proved(self, game: Game) -> None:
        """Its par has just been stored."""


championship_listeners = Registry(ChampionshipListener)
