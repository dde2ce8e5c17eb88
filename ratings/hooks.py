from datetime import datetime
from typing import Any

from common import jobs
from common.hooks import Maintenance
from players.hooks import AccountHooks
from players.models import Player
from ratings.championship import services as standings
from ratings.club import services as club_ratings
from sectors.hooks import ChampionshipListener


class RatingsChampionshipListener(ChampionshipListener):
    def standings_stale(self) -> None:
        jobs.enqueue_on_commit("ratings.tasks.update_standings")


class RatingsAccountHooks(AccountHooks):
    def export(self, player: Player) -> dict[str, Any]:
        return {
            "rating_history": player.rating_changes.order_by("pk").values("at", "rating"),
            "promotions": player.promotions.order_by("pk").values("at", "rank"),
        }


class RatingsMaintenance(Maintenance):
    def pending_work(self) -> dict[str, datetime | None]:
        return {
            "ranks": standings.players_to_rank().values_list("stale_since", flat=True).first(),
            "club ratings": club_ratings.abandoned().values_list("due_at", flat=True).first(),
        }
