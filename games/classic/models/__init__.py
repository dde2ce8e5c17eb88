from games.classic.models.advice import Advice
from games.classic.models.daily import Daily, DailyWin
from games.classic.models.pool import BarrenPool, PooledDeal
from games.classic.models.streak import StreakGame, StreakRecord

__all__ = ["Advice", "BarrenPool", "Daily", "DailyWin", "PooledDeal", "StreakGame", "StreakRecord"]
