"""A card is its index in the sorted deck AC AD AH AS 2C … KS, so 0 to 51."""

from collections.abc import Iterator
from itertools import product

from games.rules.translation import Translate, gettext_noop

Card = int

RANKS = "A23456789TJQK"
SUITS = "CDHS"
RANK_NAMES = (
    gettext_noop("ace"),
    # Translators: The rank in a card's name, in case it needs an article.
    *(gettext_noop("2"), gettext_noop("3"), gettext_noop("4"), gettext_noop("5")),
    *(gettext_noop("6"), gettext_noop("7"), gettext_noop("8"), gettext_noop("9")),
    gettext_noop("10"),
    gettext_noop("jack"),
    gettext_noop("queen"),
    gettext_noop("king"),
)
SUIT_NAMES = (
    # Translators: The four suits of cards, as they are in a card's name.
    gettext_noop("clubs"),
    gettext_noop("diamonds"),
    gettext_noop("hearts"),
    gettext_noop("spades"),
)
DECK = range(52)


def rank(card: Card) -> int:
    """1 for an ace, up to 13 for a king."""
    return card // 4 + 1


def suit(card: Card) -> int:
    """An index into `SUITS`."""
    return card % 4


def is_red(card: Card) -> bool:
    return card % 4 in (1, 2)


def builds_on(card: Card, parent: Card) -> bool:
    """Whether `card` may rest on `parent` in a column."""
    # Of one rank's four cards, those of the other colour differ in just one of the two low bits.
    return (card + 4) ^ parent in (1, 2)


def code(card: Card) -> str:
    """Two letters, such as `TD`."""
    return RANKS[card // 4] + SUITS[card % 4]


def from_code(text: str) -> Card:
    if len(text) != 2 or text[0] not in RANKS or text[1] not in SUITS:
        raise ValueError(f"{text!r} is not a card")
    return RANKS.index(text[0]) * 4 + SUITS.index(text[1])


def name(card: Card, gettext: Translate = gettext_noop) -> str:
    """As a person says it: `10 of diamonds`."""
    names = {"rank": gettext(RANK_NAMES[card // 4]), "suit": gettext(SUIT_NAMES[card % 4])}
    # Translators: A card's name, such as “queen of hearts” or “7 of clubs”. It is a label
    # by itself, and is also put into sentences.
    return gettext("%(rank)s of %(suit)s") % names


def _spellings(card: Card) -> Iterator[str]:
    ranks = ("T", "10") if rank(card) == 10 else (RANKS[card // 4],)
    for pips, sign in product(ranks, _SUIT_SIGNS[card % 4]):
        yield from (pips + sign, sign + pips)


_SUIT_SIGNS = ("C♣♧", "D♦♢", "H♥♡", "S♠♤")
# As people write cards, in upper case: TD, 10D, 10♦ or ♦10.
BY_SPELLING = {spelling: card for card in DECK for spelling in _spellings(card)}
PATTERN = "(?:(?:10|[2-9ATJQK])[CDHS♠-♧]|[CDHS♠-♧](?:10|[2-9ATJQK]))"
