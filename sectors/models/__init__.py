from sectors.models.ledger import Post, Submission, Take
from sectors.models.territory import Freeze, Game, Group, Proof, Sector

__all__ = ["Freeze", "Game", "Group", "Post", "Proof", "Sector", "Submission", "Take"]
