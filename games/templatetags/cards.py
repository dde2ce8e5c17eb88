"""Drawing cards on any page. It needs `css/cards.css`."""

from typing import Any

from django import template
from django.template.context import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games import preferences
from games.board import drawing, figures
from games.rules.cards import Card, from_code
from games.rules.diagrams import write_position
from games.rules.position import Position

register = template.Library()


@register.simple_tag(takes_context=True)
def card_table(context: Context, position: Position, buttons: bool = False) -> SafeString:
    """The table that the board's and the replay's scripts move cards on."""
    chosen = preferences.of(context.get("request"))
    return format_html(
        '<div class="felt{}{}" data-speed="{}" data-felt="{}" data-notation="{}">{}</div>',
        _deck(context),
        " left-handed" * chosen.left_handed + " one-tap" * chosen.one_tap,
        chosen.speed,
        chosen.felt,
        chosen.notation,
        drawing.draw(position, buttons=buttons),
    )


@register.simple_tag
def board_figures(board: dict[str, Any]) -> figures.Figures:
    return figures.so_far(board["play"].start_position, board["progress"])


@register.simple_tag(takes_context=True)
def diagram(
    context: Context, position: Position, caption: str = "", mark: str = "", top: bool = True
) -> SafeString:
    """`{% diagram position "Caption" mark="TD 9S" top=False %}`

    The position may hold any cards, in up to ten columns. `top=False` leaves out cells and home.
    """
    return format_html(
        '<figure class="diagram{}"><div class="felt{}">{}</div>{}</figure>',
        "" if top else " columns-only",
        _deck(context),
        drawing.draw(position, marked=_cards(mark)),
        format_html("<figcaption>{}</figcaption>", caption) if caption else "",
    )


@register.filter
def solver_text(position: Position) -> str:
    """A board file for Freecell Solver."""
    return write_position(position)


@register.simple_tag(takes_context=True)
def hand(context: Context, codes: str) -> SafeString:
    """A few cards in a row: `{% hand "AS KD" %}`."""
    faces = SafeString("".join(map(drawing.draw_card, _cards(codes))))
    return format_html('<span class="hand{}">{}</span>', _deck(context), faces)


def _cards(codes: str) -> list[Card]:
    return [from_code(code) for code in codes.split()]


def _deck(context: Context) -> str:
    chosen = preferences.of(context.get("request"))
    switches = ("four_colour", "large_print", "local_indexes")
    return "".join(f" {name.replace('_', '-')}" for name in switches if getattr(chosen, name))
