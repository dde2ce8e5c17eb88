from sectors.models.ledger import Post, Take
from sectors.models.territory import Freeze, Game, Group, Proof, Sector

__all__ = ["Freeze", "Game", "Group", "Post", "Proof", "Sector", "Take"]
