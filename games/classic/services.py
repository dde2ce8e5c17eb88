"""What a moderator can do to a player's classic results. Each returns how many it changed."""

from games.classic import streaks
from games.classic.models import DailyWin
from players.identity import Owner
from players.models import Player


def strike_results(player: Player) -> int:
    """Their finished streak games and daily wins stop counting. Later ones count as usual."""
    return _mark(player, struck=True)


def restore_results(player: Player) -> int:
    """Everything struck counts again, in its place among the games finished since."""
    return _mark(player, struck=False)


def _mark(player: Player, *, struck: bool) -> int:
    games = player.streak_games.exclude(finished_at=None)
    wins = DailyWin.objects.filter(play__player=player)
    with streaks.changing_results(Owner(player)):
        changed = games.filter(struck=not struck).update(struck=struck)
        changed += wins.filter(struck=not struck).update(struck=struck)
        streaks.recount(player)
    return changed
