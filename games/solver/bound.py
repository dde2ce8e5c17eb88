"""A lower bound on the moves left, which is the cost of the relaxed game.

A search mostly asks whether the bound is within a budget, which is much cheaper than its value.
"""

from games.solver.board import Board
from games.solver.cardsets import CardSet, count
from games.solver.compiling import inner, outlined
from games.solver.layout import Layout
from games.solver.memo import (
    Memo,
    add_limit,
    add_order,
    at_least,
    at_most,
    entry_for,
    known_cuts,
    links_to_blame,
)
from games.solver.relaxation import RelaxedBoard, cut, deadlock, links_cut_by_an_order, relax


@inner
def bound_of(layout: Layout, memo: Memo, board: Board) -> int:
    budget = 0
    while not is_within(layout, memo, board, budget):
        budget += 1
    return budget


@inner
def is_within(layout: Layout, memo: Memo, board: Board, budget: int) -> bool:
    """Whether the board's bound is at most `budget`. If it isn't, no win is that short."""
    budget -= count(board.breaks & layout.must_move)
    entry = entry_for(memo, board.breaks & ~layout.must_move)
    if at_least(entry, board.on_first, board.on_second) > budget:
        return False
    if at_most(entry, board.on_first, board.on_second) <= budget:
        return True
    return _work_out(layout, memo, board, budget)


@outlined
def _work_out(layout: Layout, memo: Memo, board: Board, budget: int) -> bool:
    """Search for the answer, and remember the reason for it."""
    is_enough, cards = _try_cuts(layout, memo, relax(layout, board), budget)
    entry = entry_for(memo, board.breaks & ~layout.must_move)
    if is_enough:
        on_first, on_second = links_cut_by_an_order(layout, board, cards)
        add_order(entry, cards & board.breaks, on_first, on_second)
    else:
        add_limit(entry, cards & board.on_first, cards & board.on_second, budget + 1)
    return is_enough


@inner
def _try_cuts(
    layout: Layout, memo: Memo, relaxed: RelaxedBoard, budget: int
) -> tuple[bool, CardSet]:
    """Cuts within the budget that free the board; or else the links that are to blame.

    A depth-first search, with its own stack because numba can't cache a recursive function.
    """
    depth = cuts = 0
    while relaxed.breaks:
        _, on_first, on_second, _, _ = relaxed
        entry, left = entry_for(memo, relaxed.breaks & ~layout.must_move), budget - depth
        if at_least(entry, on_first, on_second) > left:
            untried, blamed = 0, links_to_blame(entry, on_first, on_second, left)
        elif at_most(entry, on_first, on_second) <= left:
            return True, cuts | known_cuts(entry, on_first, on_second)
        else:
            blamed = deadlock(layout, relaxed)
            untried = blamed if left else 0
        while not untried:
            if depth == 0:
                return False, blamed
            depth -= 1
            row = memo.stack[depth]
            relaxed = RelaxedBoard(row[0], row[1], row[2], row[3], row[4])
            cuts, untried, blamed = row[5], row[6], row[7] | blamed
            if not untried:
                entry = entry_for(memo, relaxed.breaks & ~layout.must_move)
                needed = budget - depth + 1
                add_limit(entry, blamed & relaxed.on_first, blamed & relaxed.on_second, needed)
        # Cutting a break is the likelier way to succeed, so those go first.
        choices = untried & relaxed.breaks or untried
        chosen = choices & -choices
        row = memo.stack[depth]
        row[0], row[1], row[2], row[3], row[4] = relaxed
        row[5], row[6], row[7] = cuts, untried & ~chosen, blamed
        relaxed = cut(layout, relaxed, chosen)
        depth, cuts = depth + 1, cuts | chosen
    return True, cuts
