from ratings.models.championship import RatingChange
from ratings.models.club import ClubChange, ClubResult, ClubStanding

__all__ = ["ClubChange", "ClubResult", "ClubStanding", "RatingChange"]
