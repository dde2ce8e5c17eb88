from players.models.player import NameTail, Notification, Player

__all__ = ["NameTail", "Notification", "Player"]
