"""What the tools of the tree tell the player. Moves are numbered with autoplay's included."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.formatting import cells_phrase, moves_phrase, score_words
from games.lines.analysis import Remainder
from games.lines.rest import BlockedError, Rest
from games.rules import cards
from games.rules.errors import IllegalMoveError
from games.rules.turns import Turn, flatten


def no_room() -> str:
    return _("You have no room for more lines on this deal. Delete some first.")


def move_number(turns: Sequence[Turn], turn: int) -> int:
    return len(flatten(turns[:turn])) + 1


def cut_short(turns: Sequence[Turn], kept: int, cells: int) -> str:
    return _(
        "Move {number} needs more than {cells}, so the line stops before it here. "
        "The whole line is still among your lines."
    ).format(number=move_number(turns, kept), cells=cells_phrase(cells))


def rest_tried(rest: Rest, other: Sequence[Turn]) -> str:
    made, skipped = len(rest.turns), rest.skipped
    said = []
    if made:
        said.append(ngettext("Made {count} move.", "Made {count} moves.", made).format(count=made))
    if skipped:
        sentence = ngettext(
            "Skipped {count} move that is no longer needed.",
            "Skipped {count} moves that are no longer needed.",
            skipped,
        )
        said.append(sentence.format(count=skipped))
    if rest.stop:
        number = move_number(other, rest.stop.move.turn)
        said.append(_("Stopped at move {number} of that line.").format(number=number))
        said.append(_obstacle(rest.stop))
    else:
        said.append(_("The rest wins.") if rest.won else _("That line has no more moves."))
    return " ".join(said)


def _obstacle(stop: BlockedError) -> str:
    if isinstance(stop.why, IllegalMoveError):
        return stop.why.sentence(_)
    sentences = {
        # Translators: Here and in the next messages, a card's name comes with no article, as in
        # “queen of hearts”. Its gender varies, so word the sentence to need none.
        "covered": _("The {card} is covered."),
        "no_cell": _("No cell is free for the {card}."),
        "no_column": _("No column is empty for the {card}."),
        "target_covered": _("The {card} goes on the {other_card}, which is covered."),
        "target_gone": _("The {card} goes on the {other_card}, which is no longer in a column."),
    }
    other_card = cards.name(stop.move.onto, _) if stop.move.onto in cards.DECK else ""
    return sentences[stop.why].format(card=cards.name(stop.move.card, _), other_card=other_card)


def compared(turns: Sequence[Turn], mine: Remainder, other: Remainder) -> str:
    if not (mine.moves or other.moves):
        return _("The two lines move the same cards to the same places.")
    if not mine.moves:
        sentence = _("The other line goes on from the end of this one, for {moves}.")
        return sentence.format(moves=moves_phrase(other.moves))
    number = move_number(turns, mine.parts_at)
    if not other.moves:
        sentence = _("The other line ends before move {number}. This one goes on for {moves}.")
        return sentence.format(number=number, moves=moves_phrase(mine.moves))
    return _(
        "They part at move {number}. From there this line needs {mine}, and the other {other}, "
        "not counting moves home."
    ).format(
        number=number,
        mine=score_words(mine.cells, mine.moves),
        other=score_words(other.cells, other.moves),
    )
