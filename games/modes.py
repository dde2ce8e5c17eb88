"""A mode is one way to play. Shared code asks a game's mode, and never tests its kind.

Each mode is a class in its own app's `modes` module, registered in that app's `AppConfig.ready`.
Every default is the safe one: private, with no hints. docs/architecture.md says how to add a mode.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, ClassVar

from django.conf import settings
from django.db.models import Model, Q
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common import batches
from common.hooks import Registry
from games.models import Play
from games.rules.deals import CELL_COUNTS, Deck
from players.models import Player

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Text


class Mode(ABC):
    # Stored in `Play.kind`: at most 12 characters, and never changed once released.
    kind: ClassVar[str]
    label: ClassVar["Text"]
    unnumbered_title: ClassVar["Text"] = gettext_lazy("Secret deal")
    # Whether a game that ends without a win was given up, and is a loss.
    ends_by_giving_up: ClassVar[bool] = False
    # Whether a game has a result, and so is in the history, even if no move was made in it.
    counts_unplayed: ClassVar[bool] = False
    # Even then, there are none on a deal that any mode contests.
    allows_hints: ClassVar[bool] = False
    # Whether a win counts only before a deadline, so that its time must be its earliest arrival.
    wins_have_deadline: ClassVar[bool] = False
    # Whether its games add to their player's tree of lines, and can be opened from one.
    keeps_lines: ClassVar[bool] = False
    # The numbers of cells with which a line can be opened in it.
    cell_counts: ClassVar[range] = CELL_COUNTS
    # Whether its games stay when their account is deleted, as others' results rest on them.
    outlives_account: ClassVar[bool] = False
    # Whether a device keeps its open games, to go on with them when there is no connection.
    playable_offline: ClassVar[bool] = True

    # Who may see what

    def is_public(self, play: Play) -> bool:
        """Whether anyone may see this game's moves, once it is over."""
        return False

    def is_shown_to(self, play: Play, player: Player) -> bool:
        """Whether that player may see the moves of a game that is over, though it isn't public."""
        return False

    def concealed(self) -> Q:
        """Which of its games nobody but their player may yet know of, even as a score in a list."""
        return Q(pk__in=())

    def moderators_may_watch(self, play: Play) -> bool:
        return True

    def may_practise(self, play: Play) -> bool:
        """Whether this game's secret layout may be dealt again for practice."""
        return not play.is_open and self.is_public(play)

    def contests(self, deck: Deck, deal: int | None, columns: int) -> bool:
        """Whether that deal is being played for in this mode, so that help would be cheating.

        A layout counts as the deal that it equals: see `games.rules.equivalence`.
        """
        return False

    def help_refusal(self, play: Play, *, review: bool) -> str:
        """Why this mode allows no hints, or no review, on the deal of any mode's game."""
        if not self.contests(play.deck, play.deal, play.columns):
            return ""
        if review:
            return _("There is no review of this deal, because it is still being played for.")
        return _("There are no hints on this deal, because it is still being played for.")

    def record_to_beat(self, play: Play) -> tuple[int, int] | None:
        """The (cells, moves) of this mode's record on the deal of any mode's game."""
        return None

    # Playing

    @abstractmethod
    def resume_url(self, play: Play) -> str | None:
        """Where its player goes on with an open game, if there is still any point."""

    def opens_lines(self, game: Play) -> bool:
        """Whether a line on the layout of that unsaved game can be opened in this mode now."""
        return False

    def accepts_pasted(self, play: Play) -> bool:
        """Whether the Move box takes a whole list of moves. `play` may be unsaved."""
        return True

    def allows_undo(self, play: Play) -> bool:
        """Whether a move can be taken back. It is asked only when one is, and for the page."""
        return True

    def win_lock(self) -> AbstractContextManager[None]:
        """What `on_win` needs. It is taken before the account's lock and the game's."""
        return nullcontext()

    def on_progress(self, play: Play) -> None:  # noqa: B027
        """The number of cards home has changed. Only the game itself is sure to be locked."""

    def on_win(self, play: Play) -> None:  # noqa: B027
        """Runs in the transaction that wins. With `wins_have_deadline`, again if backdated."""

    def result_html(self, request: HttpRequest, play: Play) -> str:
        """What the board shows below the score when the game is over."""
        return ""

    # Accounts

    def adopt_guest(self, request: HttpRequest, player: Player, guest: str, is_new: bool) -> None:
        """A guest has logged in or signed up. `guest` stays on the games that become theirs."""
        batches.update(Play.objects.filter(kind=self.kind, player=None, guest=guest), player=player)

    def export(self, player: Player) -> dict[str, Any]:
        """Named sections for their download, besides the games themselves."""
        return {}

    def erase(self, player: Player) -> None:  # noqa: B027
        """The account is being deleted, under every lock. The games go later, in batches."""

    # Moderation

    def result_of(self, play: Play) -> Model | None:
        """The row that a moderator rules on: the game, or its entry in the mode's own ledger.

        A new ledger also needs its own rulings, and a field on `moderation.models.Case`.
        """
        return play if Play.objects.filter(self.voidable(), pk=play.pk).exists() else None

    def voidable(self) -> Q:
        """Which of its games are results in themselves, for `games.services.voids`."""
        return Q(status=Play.Status.WON)

    def void_effect(self, play: Play) -> str:
        """For a moderator's preview: what else voiding or restoring that game changes."""
        return ""

    def on_voided(self, play_ids: Collection[int], voided: bool) -> None:  # noqa: B027
        """Runs in the short transaction that voids or restores some of those."""

    def recount(self, player: Player) -> None:  # noqa: B027
        """Runs with no lock after a void or a restore. It must be harmless when repeated."""

    def least_ms_per_move(self) -> int:
        """A win that was played faster is flagged. With 0, none is."""
        return settings.FREECELL_FLAG_POST_MOVE_MS


class UnknownModeError(LookupError):
    pass


registry = Registry(Mode)


def register(mode: Mode) -> None:
    if any(other.kind == mode.kind and type(other) is not type(mode) for other in registry):
        raise TypeError(f"Another mode has the kind {mode.kind!r}.")
    registry.register(mode)


def get(kind: str) -> Mode:
    for mode in registry:
        if mode.kind == kind:
            return mode
    raise UnknownModeError(f"No mode is registered for games of the kind {kind!r}.")


def is_contested(play: Play) -> bool:
    """Whether any mode is playing for this game's deal."""
    return any(mode.contests(play.deck, play.deal, play.columns) for mode in registry)


def record_to_beat(play: Play) -> tuple[int, int] | None:
    """The record that a win of this game's deal could take, in whichever mode keeps one."""
    return next(filter(None, (mode.record_to_beat(play) for mode in registry)), None)


def concealed() -> Q:
    """See `Mode.concealed`."""
    of_any_mode = Q(pk__in=())
    for mode in registry:
        of_any_mode |= Q(kind=mode.kind) & mode.concealed()
    return of_any_mode
