"""Small positions, and the truth about them from a plain search that uses only `games.rules`."""

import random
from collections import defaultdict, deque
from functools import cache

from games.rules import cards
from games.rules.moves import HOME
from games.rules.position import Position

SEEDS = range(60)


def drawn(*columns, cells="."):
    """Columns as `KS 9H`, the uncovered card last. Cards that aren't shown are home."""
    piles = tuple(tuple(map(cards.from_code, column.split())) for column in columns)
    held = tuple(None if word == "." else cards.from_code(word) for word in cells.split())
    shown = {card for pile in piles for card in pile} | set(held)
    home = tuple(sum(card not in shown for card in cards.DECK[suit::4]) for suit in range(4))
    return Position(piles, held, home)


def endgame(seed, size=11):
    """Uneven foundations, little room, high cards mostly on top, and some runs already built."""
    source = random.Random(seed)
    home = [13] * 4
    for suit in source.choices(range(4), [source.random() + 0.2 for _ in range(4)], k=size):
        home[suit] = max(home[suit] - 1, 0)
    left = [card for card in cards.DECK if cards.rank(card) > home[cards.suit(card)]]
    left.sort(key=lambda card: card + source.uniform(0, 30))
    cells = [left.pop() if source.random() < 0.4 else None for _ in range(source.choice((1, 1, 2)))]
    columns = [[] for _ in range(4)]
    while left:
        column = source.choice(columns)
        fitting = [card for card in left if column and cards.builds_on(card, column[-1])]
        column.append(fitting[0] if fitting and source.random() < 0.5 else left[0])
        left.remove(column[-1])
    return Position(tuple(map(tuple, columns)), tuple(cells), tuple(home))


def wander(position, source, moves):
    """Each position of a random game, with the move that was made from it."""
    for _ in range(moves):
        choices = list(position.legal_moves())
        if not choices:
            return
        move = source.choice(choices)
        yield position, move
        position = position.play(move)


def unordered(position):
    cells = sorted(position.cells, key=lambda card: -1 if card is None else card)
    return Position(tuple(sorted(position.columns)), tuple(cells), position.home)


def successors(position):
    return {
        (unordered(position.play(move)), int(move.target != HOME))
        for move in position.legal_moves()
    }


@cache
def fewest_moves(start):
    """Breadth first: the moves to the win, not counting moves home, or None if there is none."""
    queue, done = deque([(0, unordered(start))]), set()
    while queue:
        distance, position = queue.popleft()
        if position in done:
            continue
        done.add(position)
        if position.is_won():
            return distance
        for after, cost in successors(position):
            (queue.append if cost else queue.appendleft)((distance + cost, after))
    return None


def every_distance(start):
    """`fewest_moves` for each position within reach that can be won."""
    sources, pending = defaultdict(list), [unordered(start)]
    seen = set(pending)
    while pending:
        position = pending.pop()
        for after, cost in successors(position):
            sources[after].append((position, cost))
            if after not in seen:
                seen.add(after)
                pending.append(after)
    queue, distances = deque((0, position) for position in seen if position.is_won()), {}
    while queue:
        distance, position = queue.popleft()
        if position not in distances:
            distances[position] = distance
            for before, cost in sources[position]:
                (queue.append if cost else queue.appendleft)((distance + cost, before))
    return distances
