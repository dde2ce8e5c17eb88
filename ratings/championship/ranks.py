"""The championship's ranks: plain values in, plain values out."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from common.formatting import grouped
from players.ranks import Office, Rank
from sectors.formatting import points_phrase


class Requirement(NamedTuple):
    """`wins` maps a number of cells to the games that must be won with that many or fewer."""

    points: int
    wins: Mapping[int, int]
    office: Office


class Need(NamedTuple):
    """One line of the checklist for a rank."""

    words: str
    have: int
    need: int
    progress: str

    @property
    def is_met(self) -> bool:
        return self.have >= self.need


REQUIREMENTS = {
    Rank.BEGINNER: Requirement(0, {}, Office.NONE),
    Rank.INTERMEDIATE: Requirement(120, {4: 6}, Office.NONE),
    Rank.ADVANCED: Requirement(600, {3: 6, 2: 1}, Office.GROUP_LIEUTENANT),
    Rank.EXPERT: Requirement(3_000, {2: 6, 1: 1}, Office.GROUP_LEAD),
    Rank.MASTER: Requirement(15_000, {1: 10}, Office.SECTOR_LIEUTENANT),
    Rank.GRANDMASTER: Requirement(45_000, {1: 30}, Office.SECTOR_LEAD),
}
GOLD_RANK = Rank.ADVANCED
_OFFICE_NEEDED = {
    Office.GROUP_LIEUTENANT: gettext_lazy("Group lieutenant or better"),
    Office.GROUP_LEAD: gettext_lazy("Group lead or better"),
    Office.SECTOR_LIEUTENANT: gettext_lazy("Sector lieutenant or better"),
    Office.SECTOR_LEAD: gettext_lazy("Sector lead"),
}


def rank_for(points: int, wins: Mapping[int, int], office: int) -> Rank:
    """The highest rank whose whole row is met."""
    return max(
        rank
        for rank, row in REQUIREMENTS.items()
        if points >= row.points
        and office >= row.office
        and all(wins[cells] >= games for cells, games in row.wins.items())
    )


def top_of(rank: int) -> int | None:
    """The highest rating in a rank. A Grandmaster's has no limit."""
    return None if rank == Rank.GRANDMASTER else REQUIREMENTS[Rank(rank + 1)].points - 1


def rating_for(points: int, rank: int) -> int:
    return min(points, top_of(rank) or points)


def checklist(rank: Rank, points: int, wins: Mapping[int, int], office: int) -> list[Need]:
    row = REQUIREMENTS[rank]
    so_far = _("{count} so far")
    needs = [
        Need(points_phrase(row.points), points, row.points, so_far.format(count=grouped(points)))
    ]
    for cells, games in row.wins.items():
        progress = so_far.format(count=grouped(wins[cells]))
        needs.append(Need(_wins_needed(games, cells), wins[cells], games, progress))
    if row.office:
        # Translators: The position that the player holds at present, such as "group lead".
        progress = _("now {office}").format(office=Office(office).label)
        needs.append(Need(str(_OFFICE_NEEDED[row.office]), int(office >= row.office), 1, progress))
    return needs


def _wins_needed(games: int, cells: int) -> str:
    if cells == 1:
        words = ngettext("A deal won with 1 cell", "{games} deals won with 1 cell", games)
    else:
        words = ngettext(
            "A deal won with {cells} cells or fewer",
            "{games} deals won with {cells} cells or fewer",
            games,
        )
    return words.format(games=games, cells=cells)
