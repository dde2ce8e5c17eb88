from players.models.follow import Follow
from players.models.player import NameTail, Notification, Player

__all__ = ["Follow", "NameTail", "Notification", "Player"]
