from games.classic.models.pool import BarrenPool, PooledDeal

__all__ = ["BarrenPool", "PooledDeal"]
