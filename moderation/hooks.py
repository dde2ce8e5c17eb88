from datetime import datetime
from typing import Any

from django.db.models import Q
from django.http import HttpRequest

from common.hooks import Maintenance
from games import modes
from games.hooks import WinListener
from games.models import Play
from moderation.flags import games, sweep
from moderation.models import AuditEntry, Case, NewPar
from moderation.services import audit, roles, steps
from players.hooks import AccountHooks
from players.models import Player
from sectors.hooks import ChampionshipListener
from sectors.models import Game


class ModerationChampionshipListener(ChampionshipListener):
    def par_proved(self, game: Game) -> None:
        NewPar.objects.get_or_create(game=game)


class ModerationWinListener(WinListener):
    def game_won(self, play: Play) -> None:
        if play.player_id:
            games.add_checks(play.mode, Play.objects.filter(pk=play.pk))


class ModerationAccountHooks(AccountHooks):
    def logged_in(self, request: HttpRequest, player: Player, guest: str, is_new: bool) -> None:
        """The modes have adopted the guest's games by now, since `games` is installed first."""
        for mode in modes.registry if guest else ():
            games.add_checks(mode, player.plays.filter(guest=guest))

    def export(self, player: Player) -> dict[str, Any]:
        """Never who reported them or in what words, nor a case that is still being looked into."""
        closed = player.cases.exclude(state=Case.State.OPEN).order_by("pk")
        rulings = AuditEntry.objects.filter(Q(player=player) | Q(other=player)).order_by("pk")
        made = player.reports_made.order_by("pk")
        fields = ("created_at", "kind", "post", "frame", "play", "subject", "state")
        return {
            "former_names": player.former_names.order_by("pk").values("name", "until"),
            "reports_made": made.values(*fields, "details"),
            "closed_cases": closed.values(*fields),
            "rulings": [
                {
                    "at": entry.at,
                    "action": entry.title,
                    "code": entry.code,
                    "target": entry.target,
                    "reason": audit.for_player(entry.reason, player),
                }
                for entry in rulings.defer("changes", "voided")
            ],
        }

    def erase(self, player: Player) -> None:
        """Cases about them stay, as their posts and frames do. The words in reports go."""
        player.former_names.all().delete()
        player.reports_made.update(reporter=None, details="")
        player.cases.filter(is_report=True).update(details="", quoted="")


class ModerationMaintenance(Maintenance):
    def prepare_site(self) -> None:
        roles.set_up_group()

    def pending_work(self) -> dict[str, datetime | None]:
        return {"fair-play checks": sweep.oldest_pending(), "rulings": steps.oldest_pending()}
