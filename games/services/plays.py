"""Starting, changing and ending a game on the board."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from games import modes
from games.lines import trees
from games.lines.origins import MOST_TYPED
from games.lines.positions import shared_length
from games.models import Origin, Play
from games.rules.deals import Deck, Variant, numbered_deck, write_deck
from games.rules.moves import write_moves
from games.rules.turns import (
    Line,
    Turn,
    automatic_in,
    extend,
    flatten,
    judge,
    read_typed,
    write_turns,
)
from players.identity import Owner

# The timer counts no more than this between two moves, so a game left overnight isn't slow.
LONGEST_PAUSE_MS = 5 * 60 * 1000

_CHANGED_BY_A_MOVE = (
    *("solution", "automatic", "undone", "timings", "spent_ms", "cards_home"),
    *("revision", "writer", "delivery", "updated_at", "pasted", "origin"),
)
_CHANGED_BY_A_WIN = ("status", "score_cells", "score_moves", "ended_at")


def dealt(
    kind: str, variant: Variant, *, deal: int | None = None, deck: Deck | None = None
) -> Play:
    """A game that is nobody's yet, and isn't saved. Give it a `deal` or a secret `deck`."""
    if deck is None:
        if deal is None:
            raise ValueError("A game needs a deal or a deck.")
        deck = numbered_deck(deal)
    return Play(
        kind=modes.get(kind).kind,
        deal=deal,
        layout=write_deck(deck),
        columns=variant.columns,
        cells=variant.cells,
    )


def start(
    owner: Owner,
    kind: str,
    variant: Variant,
    *,
    deal: int | None = None,
    deck: Deck | None = None,
    at: datetime | None = None,
) -> Play:
    play = dealt(kind, variant, deal=deal, deck=deck)
    play.started_at = play.updated_at = at or timezone.now()
    play.player, play.guest = owner.player, owner.guest
    play.save()
    return play


def owned_by(owner: Owner | None) -> QuerySet[Play]:
    if owner and owner.player:
        return Play.objects.filter(player=owner.player)
    if owner and owner.guest:
        return Play.objects.filter(player=None, guest=owner.guest)
    return Play.objects.none()


def close(play: Play) -> bool:
    """Accept no more moves. False if it was over already. Either way `play` is refreshed."""
    closed = Play.objects.filter(pk=play.pk, status=Play.Status.OPEN).update(
        status=Play.Status.CLOSED, ended_at=timezone.now(), revision=F("revision") + 1
    )
    play.refresh_from_db()
    return bool(closed)


def line_of(play: Play, turns: Sequence[Turn]) -> Line:
    """Those turns from the deal, judged; or a `SolutionError`."""
    return judge(play.start_position, turns, turns_known(play, turns))


def turns_known(play: Play, turns: Sequence[Turn]) -> int:
    """How many of those turns, from the first, have been judged already."""
    return shared_length(play.turns, turns) if play.is_open else 0


def may_become(play: Play, line: Line) -> bool:
    """False if that would take back a move, and the game's mode allows no undo."""
    made = play.moves
    return flatten(line.turns)[: len(made)] == made or play.mode.allows_undo(play)


def line_after(play: Play, text: str, *, autoplay: bool = False) -> Line:
    """The game with some typed moves added; or a `SolutionError`."""
    return extend(line_of(play, play.turns), read_typed(text), autoplay=autoplay)


def record(
    play: Play,
    line: Line,
    *,
    at: datetime | None = None,
    writer: str = "",
    delivery: int = 0,
    pasted: bool = False,
    undone: Sequence[Turn] | None = None,
) -> trees.Kept | None:
    """Make `line` the moves of an open, locked game. Returns what that did to its tree of lines.

    `at` is when the moves reached the server, which may be a while before the lock was had.
    `undone` is what Redo would bring back, and is judged only then. Without it, that is whatever
    the game had beyond `line`.
    """
    before, moves = play.turns, flatten(line.turns)
    play.writer, play.delivery = writer, delivery
    to_redo = _turns_to_redo(play, line) if undone is None or line.won else write_turns(undone)
    if line.turns == before and to_redo == play.undone:
        play.save(update_fields=["writer", "delivery"])
        return None
    now = at or timezone.now()
    timed = play.timings[: shared_length(flatten(before), moves)]
    play.timings = timed + [_ms(now - play.started_at)] * (len(moves) - len(timed))
    spent_ms = idle_ms(play, now) or 0
    play.spent_ms += spent_ms
    if play.mode.keeps_lines:
        kept = trees.keep_attempt(play, line, pasted=pasted, spent_ms=spent_ms)
        play.origin = kept.origin
    else:
        kept = None
        pasted = pasted or _keeps_pasted_moves(play, f"{write_moves(moves)} {to_redo}")
        play.origin = Origin.PASTED if pasted else Origin.PLAYED
    play.pasted = play.origin == Origin.PASTED
    play.undone = to_redo
    play.solution, play.automatic = write_moves(moves), automatic_in(line.turns)
    play.cards_home = line.position.cards_home
    play.revision += 1
    play.updated_at = now
    if line.won:
        progress = play.progress()
        play.status, play.ended_at = Play.Status.WON, now
        play.score_cells, play.score_moves = progress.cells, progress.moves
    play.save(update_fields=_CHANGED_BY_A_MOVE + (_CHANGED_BY_A_WIN if line.won else ()))
    return kept


def _keeps_pasted_moves(play: Play, turns: str) -> bool:
    """Whether those turns, from the deal, still rest on a solution that was pasted into `play`.

    It is for games with a single line. Moves that Redo could bring back count,
    so Restart alone clears nothing.
    """
    if not play.pasted:
        return False
    old = f"{play.solution} {play.undone}".replace("+", " ").split()
    shared = shared_length(old, turns.replace("+", " ").split())
    return shared > MOST_TYPED or shared == len(old) > 0


def _turns_to_redo(play: Play, line: Line) -> str:
    furthest = [*write_turns(play.turns).split(), *play.undone.split()]
    words = write_turns(line.turns).split()
    return " ".join(furthest[len(words) :]) if furthest[: len(words)] == words else ""


def idle_ms(play: Play, now: datetime) -> int | None:
    """What the timer has run since the last move. None before the first, and after the last."""
    if not (play.revision and play.is_open):
        return None
    return min(_ms(now - play.updated_at), LONGEST_PAUSE_MS)


def _ms(duration: timedelta) -> int:
    return max(duration // timedelta(milliseconds=1), 0)
