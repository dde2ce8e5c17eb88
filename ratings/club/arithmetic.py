"""The club rating's arithmetic and titles. `frame_points` is the public name."""

from typing import NamedTuple

from games.rules.translation import gettext_noop

WIN_POINTS = 10
UPSET_STEP = 25
MATCH_CAP = 60
LEGEND = 12_000


class Title(NamedTuple):
    """`name` is English, as the API gives it. A page translates it."""

    name: str
    lowest: int


TITLES = (
    # Translators: The first of the club's eight titles, which end with King and Legend.
    Title(gettext_noop("Beginner"), 0),
    Title(gettext_noop("Amateur"), 21),
    Title(gettext_noop("Rookie"), 101),
    Title(gettext_noop("Professional"), 501),
    Title(gettext_noop("Master"), 1001),
    Title(gettext_noop("Expert"), 1501),
    Title(gettext_noop("King"), 2001),
    Title(gettext_noop("Legend"), LEGEND),
)


class Points(NamedTuple):
    """A change of rating and its parts. What the parts don't explain is the cap or the floor."""

    change: int
    base: int = 0
    win: int = 0
    upset: int = 0


def title_of(rating: int) -> Title:
    return next(title for title in reversed(TITLES) if rating >= title.lowest)


def base_points(rating: int) -> int:
    """5 less 0.25% of the rating, rounded half up."""
    return (2200 - rating) // 400


def floor_of(rating: int) -> int:
    return LEGEND if rating >= LEGEND else 0


def winner_points(rating: int, opponent: int, gained: int = 0) -> Points:
    """`gained` is what the player has already gained in this match."""
    base = max(base_points(rating), 0)
    upset = max(opponent - rating, 0) // UPSET_STEP
    return Points(min(WIN_POINTS + base + upset, MATCH_CAP - gained), base, WIN_POINTS, upset)


def loser_points(rating: int, gained: int = 0) -> Points:
    base = base_points(rating)
    return Points(max(min(base, MATCH_CAP - gained), floor_of(rating) - rating), base)


def idle_points(rating: int, percent: int) -> Points:
    """One period's reduction, rounded up."""
    return Points(max(-rating * percent // 100, floor_of(rating) - rating))


def frame_points(winner_rating: int, loser_rating: int) -> tuple[int, int]:
    """The winner's and the loser's change of rating in a match of one frame.

    >>> frame_points(500, 500)
    (14, 4)
    """
    if winner_rating < 0 or loser_rating < 0:
        raise ValueError("A club rating is never below 0.")
    return winner_points(winner_rating, loser_rating).change, loser_points(loser_rating).change
