"""The wording of every rule error, keyed by its code.

static/js/board/errors.js has the same wording for the codes that the board also raises. The texts
are marked for `makemessages`, and `SolutionError.sentence` takes the function that translates them.
"""

from typing import NamedTuple

from games.rules.translation import gettext_noop


class Message(NamedTuple):
    sentence: str
    clause: str = ""
    """Why a move is illegal, worded to follow a colon, as in "Move 14 (3a): cell a is full"."""


MESSAGES = {
    # Why a move is illegal.
    "no_such_column": Message(
        gettext_noop("There is no column %(column)s."),
        # Translators: The lower-case form of each reason follows a colon, with no full stop, as
        # in “Move 14 (3a): cell a is full.”
        gettext_noop("there is no column %(column)s"),
    ),
    "no_such_cell": Message(
        gettext_noop("There is no cell %(cell)s."), gettext_noop("there is no cell %(cell)s")
    ),
    "column_empty": Message(
        gettext_noop("Column %(column)s is empty."), gettext_noop("column %(column)s is empty")
    ),
    "cell_empty": Message(
        gettext_noop("Cell %(cell)s is empty."), gettext_noop("cell %(cell)s is empty")
    ),
    "cell_full": Message(
        gettext_noop("Cell %(cell)s is full."), gettext_noop("cell %(cell)s is full")
    ),
    "same_place": Message(
        gettext_noop("The card is already there."), gettext_noop("the card is already there")
    ),
    "run_needs_column": Message(
        gettext_noop("Only a column takes several cards at once."),
        gettext_noop("only a column takes several cards at once"),
    ),
    "home_out_of_order": Message(
        # Translators: Here and in the next messages, a card's name comes with no article, as in
        # “queen of hearts”. Its gender varies, so word the sentence to need none.
        gettext_noop("The %(card)s can't go home before the %(other_card)s."),
        gettext_noop("the %(card)s can't go home before the %(other_card)s"),
    ),
    "card_does_not_fit": Message(
        gettext_noop("The %(card)s doesn't fit on the %(other_card)s."),
        gettext_noop("the %(card)s doesn't fit on the %(other_card)s"),
    ),
    "run_does_not_fit": Message(
        gettext_noop("The run that ends with the %(card)s doesn't fit on the %(other_card)s."),
        gettext_noop("the run that ends with the %(card)s doesn't fit on the %(other_card)s"),
    ),
    "wrong_run_size": Message(
        gettext_noop("That move takes %(size)s, not %(asked)s, of the cards."),
        gettext_noop("that move takes %(size)s, not %(asked)s, of the cards"),
    ),
    "no_run_in_column": Message(
        gettext_noop("Column %(column)s has no run of %(size)s cards."),
        gettext_noop("column %(column)s has no run of %(size)s cards"),
    ),
    "no_run_in_cell": Message(
        gettext_noop("Cell %(cell)s has no run of %(size)s cards."),
        gettext_noop("cell %(cell)s has no run of %(size)s cards"),
    ),
    "run_too_long": Message(
        gettext_noop("%(size)s cards need more room: you can move %(limit)s."),
        gettext_noop("%(size)s cards need more room: you can move %(limit)s"),
    ),
    "too_few_cells": Message(
        gettext_noop("That needs %(needed)s free cells, and there are only %(limit)s."),
        gettext_noop("that needs %(needed)s free cells, and there are only %(limit)s"),
    ),
    # Why a move that names its cards is illegal.
    "card_elsewhere": Message(
        # Translators: Here and in the next messages, a card's name comes with no article, as in
        # “queen of hearts”. Its gender varies, so word the sentence to need none.
        gettext_noop("The %(card)s isn't there."),
        gettext_noop("the %(card)s isn't there"),
    ),
    "card_buried": Message(
        gettext_noop("The %(card)s is covered."), gettext_noop("the %(card)s is covered")
    ),
    "card_not_on_top": Message(
        gettext_noop("The %(card)s isn't the last card of a column."),
        gettext_noop("the %(card)s isn't the last card of a column"),
    ),
    "card_at_home": Message(
        gettext_noop("The %(card)s is already home."), gettext_noop("the %(card)s is already home")
    ),
    "no_empty_cell": Message(
        gettext_noop("No free cell is empty."), gettext_noop("no free cell is empty")
    ),
    "no_empty_column": Message(
        gettext_noop("No column is empty."), gettext_noop("no column is empty")
    ),
    "cannot_follow": Message(
        gettext_noop("The %(card)s can't go home after it."),
        gettext_noop("the %(card)s can't go home after it"),
    ),
    "not_as_shown": Message(
        gettext_noop("It doesn't lead to the position shown."),
        gettext_noop("it doesn't lead to the position shown"),
    ),
    # Playing on the board.
    "illegal_move": Message(gettext_noop("Move %(number)s (%(move)s): %(reason)s.")),
    # Translators: A turn is a move together with the cards that then go home by themselves.
    "illegal_turn": Message(gettext_noop("Turn %(number)s (%(move)s): %(reason)s.")),
    "not_a_move": Message(gettext_noop("“%(word)s” is not a move.")),
    "nothing_typed": Message(gettext_noop("Type a move, such as 3a, 32 or 7h.")),
    "text_too_long": Message(gettext_noop("Moves can take up at most %(limit)s characters.")),
    "game_too_long": Message(
        gettext_noop("A game can have at most %(limit)s moves: undo some, or restart.")
    ),
    "autoplay_not_home": Message(gettext_noop("Autoplay only sends cards home.")),
    "nothing_to_undo": Message(gettext_noop("There is nothing to undo.")),
    "no_undo": Message(
        gettext_noop("You have one try at this deal, so no move can be taken back.")
    ),
    "nothing_to_redo": Message(gettext_noop("There is nothing to redo.")),
    # Reading a written solution.
    "no_such_deal": Message(gettext_noop("Deals are numbered 1 to %(limit)s.")),
    "solution_too_large": Message(gettext_noop("A solution can be at most %(kilobytes)s KB.")),
    "solution_too_long": Message(gettext_noop("A solution can have at most %(limit)s moves.")),
    "not_a_move_on_line": Message(gettext_noop("Line %(line)s: “%(word)s” is not a move.")),
    "no_moves": Message(
        gettext_noop("No moves were found. Write each as source and destination, such as 3a 32 7h.")
    ),
    "too_many_readings": Message(
        gettext_noop(
            "This solution can be read in too many ways. Say how many cards each move to an "
            "empty column takes, as in 26v1 or 26v4."
        )
    ),
    "unfinished": Message(
        gettext_noop(
            "The solution stops short after move %(number)s, with %(cards_left)s cards left."
        )
    ),
    "wrong_deal": Message(
        gettext_noop("The title names deal %(named)s, but this is deal %(deal)s. %(error)s")
    ),
    "wrong_deal_for_layout": Message(
        gettext_noop("The title names deal %(named)s, which doesn't have these cards. %(error)s")
    ),
    "wrong_cards": Message(
        gettext_noop(
            "The cards that it names aren't where this deal has them, so it seems to be for "
            "another deal. %(error)s"
        )
    ),
    "wrong_columns": Message(
        gettext_noop("It is written for %(named)s columns, but this game has %(columns)s.")
    ),
    "other_deals": Message(
        gettext_noop("It has solutions to other deals (%(deals)s), and none to this one.")
    ),
    "layout_of_deal": Message(
        gettext_noop("The layout that it shows is another deal's: it is deal %(named)s.")
    ),
    "other_layout": Message(gettext_noop("The layout that it shows is another deal's.")),
    "other_position": Message(
        gettext_noop(
            "The position on line %(line)s isn't the one that this game is in. Its moves can "
            "be pasted into the Move box, on a board that is in that position."
        )
    ),
    "layout_is_not_deal": Message(
        gettext_noop("That layout isn't deal %(deal)s. Give only one of the two.")
    ),
    "no_deal": Message(
        gettext_noop("It doesn't say which deal it is for. Give it a title, such as #617.")
    ),
    "only_a_layout": Message(gettext_noop("That is a layout, with no moves after it.")),
    "solver_gave_up": Message(gettext_noop("Freecell Solver says here that it found no solution.")),
    "position_does_not_follow": Message(
        gettext_noop("The position on line %(line)s is more than one move from the one before it.")
    ),
    "not_text": Message(
        gettext_noop("That file isn't plain text. Save it as a text file in UTF-8.")
    ),
    "too_many_lines": Message(gettext_noop("A solution can have at most %(limit)s lines.")),
    "too_many_attempts": Message(
        gettext_noop(
            "It holds more attempts at this deal (%(count)s) than can be tried at once. Send "
            "only the one that wins."
        )
    ),
    # Reading a layout.
    "no_layout": Message(
        gettext_noop(
            "No layout was found. Write a column or a row to a line, with cards such as JD 2D 10H."
        )
    ),
    "several_layouts": Message(
        gettext_noop("It holds several different layouts (%(count)s). Send one at a time.")
    ),
    "in_layout": Message(gettext_noop("The layout can't be read. %(error)s")),
    "not_a_card": Message(gettext_noop("Line %(line)s: “%(word)s” is not a card.")),
    "cards_missing": Message(
        gettext_noop("The layout that starts on line %(line)s is incomplete. Missing: %(cards)s.")
    ),
    "cards_doubled": Message(
        gettext_noop(
            "The layout that starts on line %(line)s has too many cards. There more than "
            "once: %(cards)s."
        )
    ),
    "cards_missing_and_doubled": Message(
        gettext_noop(
            "The layout that starts on line %(line)s isn't one whole deck. Missing: "
            "%(cards)s. There more than once: %(other_cards)s."
        )
    ),
    "not_dealt": Message(
        gettext_noop(
            "The layout that starts on line %(line)s has lines of %(counts)s cards. A deal "
            "goes left to right into 4 to 10 columns, so any longer columns come first."
        )
    ),
    "not_a_deal": Message(
        gettext_noop(
            "That is a position in the middle of a game. A layout has all 52 cards in its "
            "columns, as they were dealt."
        )
    ),
    # Notes that follow another error.
    "on_line": Message(gettext_noop("That move is on line %(line)s.")),
    "after_move": Message(gettext_noop("It comes after move %(number)s.")),
    "title_words": Message(
        gettext_noop("Line %(line)s was taken for a title as far as “%(title)s”.")
    ),
    "title_line": Message(gettext_noop("Line %(line)s was taken for a title.")),
    "title_lines": Message(gettext_noop("Lines %(first)s to %(last)s were taken for a title.")),
    "pysol": Message(
        gettext_noop(
            "Above %(limit)s, PySolFC numbers its deals differently: its deal of this number "
            "has other cards."
        )
    ),
}
