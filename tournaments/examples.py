"""The tables on the Learn page, worked out by the code that rates real frames."""

from typing import Any

from ratings import club
from tournaments import bracket

_PAIRS = ((0, 0), (500, 500), (500, 1000), (1000, 500), (100, 2000), (3000, 3000), (12010, 12010))


def title_bands() -> list[dict[str, Any]]:
    """Each title's range of ratings, and the base at both ends. The last has no top."""
    tops = [title.lowest - 1 for title in club.TITLES[1:]]
    return [
        {
            "title": title,
            "highest": top,
            "base_from": club.base_points(title.lowest),
            "base_to": club.base_points(top or title.lowest),
        }
        for title, top in zip(club.TITLES, [*tops, None], strict=True)
    ]


def sample_frames() -> list[tuple[int, int, int, int]]:
    """The winner's rating and the loser's, then their changes."""
    return [(winner, loser, *club.frame_points(winner, loser)) for winner, loser in _PAIRS]


def even_knockout(size: int, rating: int) -> list[tuple[str, int]]:
    """What each finish is worth when all start level and matches are single frames."""
    finishes, gained = [], 0
    for at in range(1, bracket.rounds(size) + 1):
        won, lost = club.frame_points(rating + gained, rating + gained)
        finishes.append((f"Out in the {bracket.round_name(size, at).lower()}", gained + lost))
        gained += won
    return [("Winner", gained), *reversed(finishes)]
