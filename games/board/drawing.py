"""A position as HTML, for the board, replays and diagrams alike. static/css/cards.css lays it out.

It is built here, not in a template, because looping over 52 cards there takes several milliseconds.
"""

from collections.abc import Collection, Iterable
from functools import cache

from django.templatetags.static import static
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from games.rules import cards
from games.rules.cards import Card
from games.rules.moves import CELLS, COLUMNS, HOME
from games.rules.position import Position


def draw(position: Position, *, marked: Collection[Card] = (), buttons: bool = False) -> SafeString:
    """The piles. `buttons` gives each a hidden one, for the board's script to bring out."""
    language = get_language()
    labels = _pile_labels(language)

    def pile(place: str, style: str, inside: str) -> str:
        label = labels[place]
        button = (
            f'<button type="button" class="pile-button" aria-label="{label}" hidden></button>'
            if buttons
            else ""
        )
        return (
            f'<div class="{style}" data-place="{place}" role="group" aria-label="{label}">'
            f'<span class="pile-name" aria-hidden="true">{place}</span>{button}{inside}</div>'
        )

    def faces(held: Iterable[Card]) -> str:
        return "".join(_face(card, card in marked, language) for card in held)

    cells = "".join(
        pile(place, "pile cell", faces(position.pile(place)))
        for place in CELLS[: len(position.cells)]
    )
    foundations = "".join(
        f'<div class="pile foundation">{_sign(suit)}{faces(range(suit, height * 4, 4))}</div>'
        for suit, height in enumerate(position.home)
    )
    columns = "".join(
        pile(COLUMNS[at], "pile column", faces(column))
        for at, column in enumerate(position.columns)
    )
    return SafeString(
        f'<div class="piles columns-{len(position.columns)} cells-{len(position.cells)}">'
        f'<div class="free-cells">{cells}</div>{pile(HOME, "foundations", foundations)}'
        f'<div class="tableau">{columns}</div></div>'
    )


def draw_card(card: Card) -> SafeString:
    return _face(card, False, get_language())


@cache
def _pile_labels(language: str) -> dict[str, str]:
    labels = {
        # Translators: A free cell, by its letter.
        **{place: _("Cell {letter}").format(letter=place) for place in CELLS},
        **{place: _("Column {number}").format(number=at) for at, place in enumerate(COLUMNS, 1)},
        HOME: pgettext("the four foundations", "Home"),
    }
    return {place: escape(label) for place, label in labels.items()}


@cache
def _face(card: Card, marked: bool, language: str) -> SafeString:
    code, sprite = cards.code(card), static("img/cards.svg")
    return SafeString(
        f'<span class="playing-card suit-{code[1]}{" sought" * marked}" data-card="{code}" '
        f'role="img" aria-label="{escape(cards.name(card, _))}">'
        '<svg viewBox="0 0 100 140" aria-hidden="true">'
        f'<use href="{sprite}#{code}"/><use href="{sprite}#{code}-small"/>'
        f'<use href="{sprite}#{code}-large"/></svg></span>'
    )


@cache
def _sign(suit: int) -> str:
    return (
        '<svg class="pile-sign" viewBox="-11 -11 22 22" aria-hidden="true">'
        f'<use href="{static("img/cards.svg")}#{cards.SUITS[suit]}"/></svg>'
    )
