from tournaments.models.frame import Ending, Frame, Match, Phase, Racer, Unrated
from tournaments.models.table import Pace, Seat, Status, Table

__all__ = [
    "Ending",
    "Frame",
    "Match",
    "Pace",
    "Phase",
    "Racer",
    "Seat",
    "Status",
    "Table",
    "Unrated",
]
