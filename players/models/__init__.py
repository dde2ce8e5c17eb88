from players.models.block import Block
from players.models.erasure import PendingErasure
from players.models.follow import Follow
from players.models.mail import Mailbox, OutgoingMail
from players.models.new_guest import NewGuest
from players.models.notification import Notification
from players.models.player import NameTail, Player
from players.models.presence import Presence

__all__ = [
    "Block",
    "Follow",
    "Mailbox",
    "NameTail",
    "NewGuest",
    "Notification",
    "OutgoingMail",
    "PendingErasure",
    "Player",
    "Presence",
]
