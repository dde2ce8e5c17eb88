from players.models.erasure import PendingErasure
from players.models.follow import Follow
from players.models.new_guest import NewGuest
from players.models.notification import Notification
from players.models.player import NameTail, Player
from players.models.presence import Presence

__all__ = ["Follow", "NameTail", "NewGuest", "Notification", "PendingErasure", "Player", "Presence"]
