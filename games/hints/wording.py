"""An answer as the player reads it, with what the board should do about it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from common.formatting import grouped
from games.models import HelpRequest
from games.rules import cards
from games.rules.moves import COLUMNS, HOME, Move
from games.rules.position import Position
from games.rules.turns import flatten, write_turns

_LOST = {
    "hint": gettext_noop(
        "No move helps: this game can't be won from here. Go back, and try again."
    ),
    "winnable": gettext_noop("No. This game can't be won from here."),
    "back": gettext_noop(
        "There is nowhere to go back to: this deal can't be won even from the start."
    ),
}
_UNKNOWN = {
    "hint": gettext_noop("No hint this time: the solver found no win in the time that it had."),
    "winnable": gettext_noop(
        "Don't know. The solver found no win in time, but couldn't rule one out."
    ),
    "back": gettext_noop("Don't know. The solver found no win in time, even from the start."),
}


@dataclass(frozen=True)
class Reply:
    """`hint` is a move to show. `kept` is the game to go back to, which has `rewind` moves."""

    text: str
    hint: Move | None = None
    rewind: int | None = None
    kept: str = ""


def reply_to(asked: HelpRequest) -> Reply:
    if asked.verdict == HelpRequest.Verdict.UNANSWERED:
        return Reply(
            _("The solver isn't answering just now. Your game is safe: try again in a minute.")
        )
    if asked.verdict != HelpRequest.Verdict.WON:
        sentences = _LOST if asked.verdict == HelpRequest.Verdict.LOST else _UNKNOWN
        return Reply(_(sentences[asked.question]))
    if asked.question == HelpRequest.Question.WINNABLE:
        return Reply(_("Yes. This game can still be won."))
    if asked.question == HelpRequest.Question.HINT:
        move = asked.plan_moves[0]
        return Reply(describe_move(move, asked.plan_start), hint=move)
    return _way_back(asked)


def _way_back(asked: HelpRequest) -> Reply:
    back = len(asked.turns) - asked.turns_kept
    if not back:
        return Reply(_("There is no need to go back: this game can still be won."))
    if asked.next_turn_loses:
        sentence = ngettext(
            "The last winnable position was {count} move ago.",
            "The last winnable position was {count} moves ago.",
            back,
        )
    else:
        sentence = ngettext(
            "The last position with a known win was {count} move ago.",
            "The last position with a known win was {count} moves ago.",
            back,
        )
    kept = asked.turns[: asked.turns_kept]
    text = sentence.format(count=grouped(back))
    return Reply(text, rewind=len(flatten(kept)), kept=write_turns(kept))


def describe_move(move: Move, position: Position) -> str:
    first, *rest = position.cards_moved(move)
    names = {"card": cards.name(first, _)}
    if move.target == HOME:
        # Translators: Here and in the next messages, a card's name comes with no article, as in
        # “queen of hearts”. Its gender varies, so word the sentence to need none.
        sentence = _("Send the {card} home.")
    elif move.target not in COLUMNS:
        sentence = _("Move the {card} to a free cell.")
    elif pile := position.pile(move.target):
        names["target"] = cards.name(pile[-1], _)
        sentence = (
            _("Move the run from the {card} onto the {target}.")
            if rest
            else _("Move the {card} onto the {target}.")
        )
    elif rest:
        sentence = _("Move the run from the {card} to an empty column.")
    else:
        sentence = _("Move the {card} to an empty column.")
    return sentence.format(**names)
