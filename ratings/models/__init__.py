from ratings.models.championship import DeferredRank, Promotion, RatingChange
from ratings.models.club import ClubChange, ClubResult, ClubStanding, PendingRerating

__all__ = [
    "ClubChange",
    "ClubResult",
    "ClubStanding",
    "DeferredRank",
    "PendingRerating",
    "Promotion",
    "RatingChange",
]
