"""The site's own words, each explained once for the glossary page and for `{% term %}`.

A meaning is read alone, in a small box beside the word, so it leans on no other entry.
"""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Term(NamedTuple):
    word: "StrOrPromise"
    meaning: "StrOrPromise"


TERMS = {
    "autoplay": Term(
        pgettext_lazy("glossary", "autoplay"),
        _("After your move, the cards that you can't need again go home by themselves."),
    ),
    "cell": Term(
        pgettext_lazy("glossary", "cell"),
        _(
            "A free cell holds any one card. The classic game has four. A win's cells are the "
            "fewest with which its moves can be made."
        ),
    ),
    "championship": Term(
        pgettext_lazy("glossary", "championship"),
        _(
            "The contest for deals 1 to 32,000. Each belongs to whoever has won it with the "
            "fewest free cells, and then the fewest moves."
        ),
    ),
    "club-rating": Term(
        pgettext_lazy("glossary", "club rating"),
        _(
            "A rating for racing other players on the same cards. It starts at 0, and is apart "
            "from the championship's."
        ),
    ),
    "column": Term(
        pgettext_lazy("glossary", "column"),
        _(
            "One of the piles that the cards are dealt into. Cards build down on it in "
            "alternating colours."
        ),
    ),
    "deal": Term(
        pgettext_lazy("glossary", "deal"),
        _(
            "A starting layout of the cards. Numbered deals are shuffled as in Microsoft's "
            "FreeCell, so a number means the same cards to everyone."
        ),
    ),
    "foundation": Term(
        pgettext_lazy("glossary", "foundation"),
        _("One of the four piles that build a suit from ace to king. A card there is home."),
    ),
    "frame": Term(
        pgettext_lazy("glossary", "frame"),
        _("One race between two players on the same cards. A match is one, three or five frames."),
    ),
    "frozen": Term(
        pgettext_lazy("glossary", "frozen"),
        _(
            "A deal is frozen once it has been won with the best possible score, so nobody can "
            "take it again. A group or sector freezes when all its deals do, or when all are held"
            " and go unbeaten for long enough."
        ),
    ),
    "game": Term(
        pgettext_lazy("glossary", "game"),
        _("One person's playing of a deal."),
    ),
    "gold": Term(
        pgettext_lazy("glossary", "Gold"),
        _(
            "Gold players may enter a win that needed only one free cell, which earns the most "
            "points. Anyone else's counts as a win with two."
        ),
    ),
    "group": Term(
        pgettext_lazy("glossary", "group"),
        _("Ten championship deals in a row. Whoever holds most of them leads it."),
    ),
    "holder": Term(
        pgettext_lazy("glossary", "holder"),
        _(
            "The player with a deal's best score so far. They keep the deal until someone does "
            "better."
        ),
    ),
    "lead": Term(
        pgettext_lazy("glossary", "lead"),
        _(
            "The first player in a group of ten deals, by deals held, or in a sector of a "
            "hundred, by groups led. The higher ranks need one."
        ),
    ),
    "lieutenant": Term(
        pgettext_lazy("glossary", "lieutenant"),
        _("The second player in a group of ten deals or a sector of a hundred."),
    ),
    "line": Term(
        pgettext_lazy("glossary", "line"),
        _(
            "A list of moves from the start of a deal. Every line that you try is kept, so you "
            "can go back to it."
        ),
    ),
    "moves": Term(
        pgettext_lazy("glossary", "moves"),
        _(
            "A win counts 52 moves for sending the cards home, plus each other move. A run is one"
            " move, and undone moves don't count."
        ),
    ),
    "difficulty": Term(
        pgettext_lazy("glossary", "difficulty"),
        _(
            "A deal's level, from 1 (easy) to 5 (hard): how often a simulated casual player loses"
            " it. Each level holds about a fifth of the deals that can be won."
        ),
    ),
    "par": Term(
        pgettext_lazy("glossary", "par"),
        _(
            "The best possible score for a deal, proved by our solver: the fewest free cells, and"
            " then the fewest moves."
        ),
    ),
    "points": Term(
        pgettext_lazy("glossary", "points"),
        _(
            "What you earn for taking a deal: the fewer free cells, the more points. You keep "
            "them if the deal is taken from you."
        ),
    ),
    "position": Term(
        pgettext_lazy("glossary", "position"),
        _(
            "The best place that you hold now: group lieutenant, group lead, sector lieutenant or"
            " sector lead. The higher ranks need one."
        ),
    ),
    "post": Term(
        pgettext_lazy("glossary", "post"),
        _("A win entered in the championship. The server checks every move of it."),
    ),
    "practice": Term(
        pgettext_lazy("glossary", "practice"),
        _("A game on any deal that you pick. It counts for nothing unless you ask."),
    ),
    "rank": Term(
        pgettext_lazy("glossary", "rank"),
        _(
            "Your standing in the championship, from Beginner to Grandmaster. It takes points, "
            "wins with few free cells and, higher up, a leading place."
        ),
    ),
    "rating": Term(
        pgettext_lazy("glossary", "rating"),
        _(
            "Your championship points, capped at the top of your rank until you meet all that the"
            " next rank needs."
        ),
    ),
    "record": Term(
        pgettext_lazy("glossary", "record"),
        _("The best score entered for a deal so far."),
    ),
    "run": Term(
        pgettext_lazy("glossary", "run"),
        _(
            "Cards going down in alternating colours, such as a black 9, a red 8 and a black 7. "
            "They can move together."
        ),
    ),
    "run-limit": Term(
        pgettext_lazy("glossary", "run limit"),
        _(
            "The most cards that can move together now: one more than the empty free cells, "
            "doubled for each empty column."
        ),
    ),
    "score": Term(
        pgettext_lazy("glossary", "score"),
        _(
            "The free cells that a win needed, and its moves. Lower is better, and cells come "
            "first."
        ),
    ),
    "secret-deal": Term(
        pgettext_lazy("glossary", "secret deal"),
        _("A fresh shuffle with no number, so that nobody can look up its solution."),
    ),
    "sector": Term(
        pgettext_lazy("glossary", "sector"),
        _(
            "A hundred championship deals in a row, in ten groups of ten. Sector 1 is deals 1 to "
            "100."
        ),
    ),
    "sit-and-go": Term(
        pgettext_lazy("glossary", "Sit&Go"),
        _("A knockout that starts as soon as its seats are full."),
    ),
    "streak": Term(
        pgettext_lazy("glossary", "streak"),
        _("Wins in a row on freshly shuffled deals. Giving a game up ends it."),
    ),
    "take": Term(
        pgettext_lazy("glossary", "take"),
        _(
            "You take a deal by being the first to win it, or by beating its best score: fewer "
            "free cells, or as many cells and fewer moves. Each take earns points."
        ),
    ),
    "variant": Term(
        pgettext_lazy("glossary", "variant"),
        _("The size of the table, as columns × free cells. The classic game is 8×4."),
    ),
    "win": Term(
        pgettext_lazy("glossary", "win"),
        _("A game is won as soon as every card left can go straight home."),
    ),
}
