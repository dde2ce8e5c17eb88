"""Lines that can be opened or compared, by a name such as `line:12` or `replay:5`.

The browser sends only the name. The server finds the moves, and knows whose they are.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from django.http import Http404
from django.utils.translation import gettext as _

from common.hooks import Registry
from common.pages import LAST_ID, whole_number
from games import selectors
from games.lines import origins
from games.lines.selectors import trees_of
from games.models import LineTree, Origin, Play, SavedLine
from games.rules.errors import SolutionError
from games.rules.turns import Turn, judge, read_turns
from players.identity import Owner


@dataclass(frozen=True)
class Source:
    label: str
    # It gives the layout and the variant, and the mode in which an own line is opened if it can be.
    game: Play
    turns: tuple[Turn, ...]
    is_own: bool
    # The origins of an own line, for when the tree no longer has it.
    origins: str = ""
    # How many turns are made when no place is asked for, if not all.
    turn: int | None = None
    may_practise: bool = True


class Finder:
    prefix: ClassVar[str] = ""

    def find(self, owner: Owner | None, number: int) -> Source | None:
        """None unless the moves are this owner's, or public."""
        return None

    def suggest(self, tree: LineTree) -> Iterable[tuple[str, str]]:
        """The names and labels of public lines that are worth comparing with that tree's."""
        return ()


finders = Registry(Finder)


def find(owner: Owner | None, name: str) -> Source:
    prefix, _colon, digits = name.partition(":")
    number = whole_number(digits, 1, LAST_ID)
    for finder in finders:
        if number and finder.prefix == prefix and (source := finder.find(owner, number)):
            return source
    raise Http404(_("That line has been deleted, or it isn't one that you may see."))


def of_line(line: SavedLine) -> Source:
    tree = line.tree
    game = Play(
        kind=line.kind, deal=tree.deal, layout=tree.layout, columns=tree.columns, cells=line.cells
    )
    return Source(line.name or _("Your line"), game, line.turns, True, line.origins)


def of_play(play: Play, *, is_own: bool) -> Source:
    """With the turns that Redo would bring back, which have never been judged."""
    turns = made = play.turns
    if is_own and play.is_open:
        try:
            turns = judge(play.start_position, made + read_turns(play.undone), len(made)).turns
        except SolutionError:
            turns = made
    return Source(
        _("Your game") if is_own else _("The replay"),
        play,
        turns,
        is_own,
        origins.claim(Origin.PASTED, turns) if play.pasted else "",
        turn=len(made),
        may_practise=selectors.may_practise(play),
    )


class SavedLines(Finder):
    prefix = "line"

    def find(self, owner: Owner | None, number: int) -> Source | None:
        own = SavedLine.objects.filter(tree__in=trees_of(owner)).select_related("tree")
        line = own.filter(pk=number).first()
        return of_line(line) if line else None


class Replays(Finder):
    prefix = "replay"

    def find(self, owner: Owner | None, number: int) -> Source | None:
        """What only a moderator may see isn't theirs to carry into a game of their own."""
        play = Play.objects.filter(pk=number).first()
        player = owner.player if owner else None
        if play and (play.belongs_to(owner) or selectors.is_shown_to(player, play)):
            return of_play(play, is_own=play.belongs_to(owner))
        return None
