from ratings.models.championship import RatingChange

__all__ = ["RatingChange"]
