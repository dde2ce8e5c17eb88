"""Checking a written solution: which entry of a text is meant, and what it scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from games.rules import entries, verdicts
from games.rules.deal_numbers import number_of
from games.rules.deals import CELL_COUNTS, CLASSIC, MAX_DEAL, Deck, Variant, numbered_deck
from games.rules.entries import Entry
from games.rules.errors import SolutionError, UnreadableError, WrongDealError
from games.rules.moves import CELLS, MAX_MOVES, Move
from games.rules.position import Position
from games.rules.readings import Budget
from games.rules.replay import Win, replay
from games.rules.verdicts import Verdict
from games.rules.written import supports

# The cells that a solution may use, unless its heading or its checker says otherwise.
MAX_CELLS = 8
LAST_DEAL_SHARED_WITH_PYSOL = 32_000
_MOST_DEALS_LISTED = 5
_STEPS_PER_LAYOUT = 5


@dataclass(frozen=True)
class Checked:
    win: Win
    deal: int | None
    deck: Deck
    variant: Variant
    # Each written move, with the moves home that it was read as bringing.
    turns: tuple[tuple[Move, ...], ...] = ()


@dataclass(frozen=True)
class Stop:
    """The legal part of a solution that fails, on a board with enough cells for it."""

    deal: int | None
    deck: Deck
    variant: Variant
    turns: tuple[tuple[Move, ...], ...]
    position: Position
    line: int | None

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(chain(*self.turns))

    @property
    def number(self) -> int:
        """That of the written move that comes next."""
        return len(self.turns) + 1


@dataclass(frozen=True)
class Game:
    """What a text is checked against. A game that didn't begin with a whole deal has no `deck`."""

    start: Position
    cells: int
    deck: Deck | None
    deal: int | None = None

    def is_named_by(self, entry: Entry) -> bool:
        return _names(entry, self.deal, self.deck)


def score(deal: int, text: str | bytes) -> Win:
    """The score of `text` on that deal in eight columns, with at most eight cells.

    It raises a `SolutionError` that says why, if no reading of it wins.
    """
    return check(text, deal=deal, columns=CLASSIC.columns, cells=MAX_CELLS).win


def check(
    text: str | bytes,
    *,
    deal: int | None = None,
    deck: Deck | None = None,
    columns: int | None = None,
    cells: int | None = None,
    first_line: int = 1,
) -> Checked:
    """As `score`, for any game. What is left out here comes from the text's heading or layout."""
    if deal is not None:
        if deck not in (None, _numbered(deal)):
            raise WrongDealError(code="layout_is_not_deal", deal=deal)
        deck = _numbered(deal)
    found = entries.split(text, first_line=first_line) or [Entry(first_line)]
    return _check(found, deal, deck, columns, cells)


def judge(entry: Entry) -> Checked:
    """As `check`, for one entry of `entries.split`."""
    return _check([entry], None, None, None, None)


def _check(
    found: list[Entry], deal: int | None, deck: Deck | None, columns: int | None, cells: int | None
) -> Checked:
    if deck is None:
        deal, deck = _named_by(found)
    deal = deal or number_of(deck)
    own = next((entry for entry in found if _names(entry, deal, deck)), found[0])
    columns = columns or own.columns or CLASSIC.columns
    # Cell letters are names, so all ten exist. Each reading limits how many are in use.
    start = Position.dealt(deck, Variant(columns, CELL_COUNTS[-1]))
    game = Game(start, cells or max(own.cells or 0, MAX_CELLS), deck, deal)
    entry, verdict = best_entry(found, game)
    if not verdict.branch.is_won:
        error = explain(found, entry, verdict, game)
        if verdict.script.moves and not (verdict.ran_out or verdict.script.mistyped_start()):
            error.stop = _stop(verdict, deal, deck, min(game.cells, entry.cells or CLASSIC.cells))
        raise error
    if verdict.branch.moves > MAX_MOVES:
        raise UnreadableError(code="solution_too_long", limit=MAX_MOVES)
    turns = tuple(verdict.branch.turns())
    win = replay(start, chain(*turns))
    had = min(game.cells, entry.cells or CLASSIC.cells)
    return Checked(win, deal, deck, Variant(columns, max(had, win.cells)), turns)


def best_entry(
    found: Sequence[Entry], game: Game, *, autoplay_first: bool = False
) -> tuple[Entry, Verdict]:
    """The best win among the entries that could be for this game, or else the furthest try."""
    budget, refusals = Budget(), []
    judged: list[tuple[Entry, Verdict]] = []
    candidates = _candidates(found, game)
    for entry in candidates:
        if budget.steps <= 0:
            if not any(verdict.branch.is_won for _, verdict in judged):
                raise UnreadableError(code="too_many_attempts", count=len(candidates))
            break
        if refusal := _fault_in_layout(entry, game):
            refusals.append(refusal)
            budget.steps -= _STEPS_PER_LAYOUT
            continue
        verdict = verdicts.judge(
            game.start, entry, budget, cells=game.cells, autoplay_first=autoplay_first
        )
        judged.append((entry, verdict))
    if not judged:
        raise _none_for_game(found, game) or refusals[0]
    if wins := [pair for pair in judged if pair[1].branch.is_won]:
        return min(wins, key=lambda pair: (pair[1].branch.cells, pair[1].branch.moves))
    if (whole := _as_one_entry(found)) and budget.steps > 0 and not _fault_in_layout(whole, game):
        verdict = verdicts.judge(game.start, whole, budget, cells=game.cells)
        if verdict.branch.is_won:
            return whole, verdict
    return max(judged, key=lambda pair: (game.is_named_by(pair[0]), pair[1].branch.moves_made))


def explain(found: Sequence[Entry], entry: Entry, verdict: Verdict, game: Game) -> SolutionError:
    """The verdict's error, with whatever suggests that the text is for another game."""
    error = verdict.error()
    columns = len(game.start.columns)
    if other := _none_for_game(found, game):
        error = other
    elif entry.deal and not game.is_named_by(entry) and game.deck:
        code = "wrong_deal" if game.deal else "wrong_deal_for_layout"
        wrong = WrongDealError(code=code, named=entry.deal, deal=game.deal, error=error)
        error = wrong.with_notes(*error.notes)
    elif entry.columns not in (None, columns):
        wrong = WrongDealError(code="wrong_columns", named=entry.columns, columns=columns)
        error = wrong.with_notes(error)
    return _with_pysol_note(error, game) if verdict.script.moves else error


def _names(entry: Entry, deal: int | None, deck: Deck | None) -> bool:
    return entry.deck == deck if entry.deck else deal in entry.deals_named


def _numbered(deal: int) -> Deck:
    try:
        return numbered_deck(deal)
    except ValueError:
        raise SolutionError(code="no_such_deal", limit=MAX_DEAL) from None


def _named_by(found: Sequence[Entry]) -> tuple[int | None, Deck]:
    """The game of the first entry that has one."""
    for entry in found:
        if entry.diagram and entry.diagram.error:
            raise entry.diagram.error
        if entry.deck:
            is_named = entry.deal and entry.deal <= MAX_DEAL and _numbered(entry.deal) == entry.deck
            return entry.deal if is_named else None, entry.deck
        if entry.deal is not None:
            return entry.deal, _numbered(entry.deal)
    raise UnreadableError(code="no_deal")


def _candidates(found: Sequence[Entry], game: Game) -> list[Entry]:
    """Last first, as that attempt is likeliest to win. A title may be wrong about its deal."""
    named = [entry for entry in found if game.is_named_by(entry)]
    unnamed = [entry for entry in found if not (entry.deal or entry.deck)]
    return named[::-1] + unnamed[::-1] or [found[0]]


def _as_one_entry(found: Sequence[Entry]) -> Entry | None:
    """A remark among the moves, such as `#20 is the key`, looks like the next entry's heading."""
    later = found[1:]
    if not later or not all(each.titles and each.titles[0].text[0] == "#" for each in later):
        return None
    body = chain(found[0].body, *(chain(each.titles, each.body) for each in later))
    return replace(found[0], body=list(body))


def _fault_in_layout(entry: Entry, game: Game) -> SolutionError | None:
    """Cards that a text shows settle which game it is for, as a title doesn't."""
    diagram, columns = entry.diagram, len(game.start.columns)
    if diagram and diagram.error:
        return diagram.error
    if diagram and diagram.position and supports(diagram.position) == supports(game.start):
        return None
    if diagram and not diagram.deck:
        return WrongDealError(code="other_position", line=diagram.number)
    if not entry.deck:
        return None
    if entry.deck != game.deck:
        other = number_of(entry.deck)
        code = "layout_of_deal" if other else "other_layout"
        return _with_pysol_note(WrongDealError(code=code, named=other), game)
    if diagram and diagram.columns not in (None, columns):
        return WrongDealError(code="wrong_columns", named=diagram.columns, columns=columns)
    return None


def _none_for_game(found: Sequence[Entry], game: Game) -> SolutionError | None:
    """For a text with several games, of which this isn't one."""
    if any(game.is_named_by(entry) or not (entry.deal or entry.deck) for entry in found):
        return None
    deals = list(dict.fromkeys(entry.deal for entry in found if entry.deal))
    if len(deals) < 2:
        return None
    listed = ", ".join(map(str, deals[:_MOST_DEALS_LISTED]))
    return WrongDealError(
        code="other_deals", deals=listed + "…" * (len(deals) > _MOST_DEALS_LISTED)
    )


def _with_pysol_note(error: SolutionError, game: Game) -> SolutionError:
    if (game.deal or 0) <= LAST_DEAL_SHARED_WITH_PYSOL:
        return error
    return error.with_notes(SolutionError(code="pysol", limit=LAST_DEAL_SHARED_WITH_PYSOL))


def _stop(verdict: Verdict, deal: int | None, deck: Deck, cells: int) -> Stop:
    turns, position = tuple(verdict.branch.turns()), verdict.branch.position
    named = (CELLS.index(turn[0].target) + 1 for turn in turns if turn[0].target in CELLS)
    variant = Variant(len(position.columns), max(cells, verdict.branch.cells, *named))
    position = replace(position, cells=position.cells[: variant.cells])
    return Stop(deal, deck, variant, turns, position, verdict.line)
