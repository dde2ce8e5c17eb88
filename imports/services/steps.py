"""The job's three steps for one entry. Each is harmless when repeated, or run twice at once."""

from common import throttle
from games.lines import pasted
from games.models import Origin
from games.rules import SolutionError, checking
from games.rules.deals import write_deck
from imports import faults, selectors
from imports.models import Entry
from players.models import Player
from sectors.models import Post
from sectors.selectors import offers
from sectors.services import posting

State = Entry.State


def check(player: Player, entry: Entry) -> None:
    try:
        checked = checking.check(entry.text, deal=entry.deal, first_line=entry.line)
    except SolutionError as error:
        deal = error.stop.deal if error.stop else entry.deal
        _advance(entry, State.FAILED, text="", deal=deal, **faults.fields_for(error))
        return
    win, columns = checked.win, checked.variant.columns
    known = pasted.same_win(player, checked.deck, columns, win)
    _advance(
        entry,
        State.CHECKED,
        text="",
        deal=checked.deal,
        layout=write_deck(checked.deck),
        columns=columns,
        cells=win.cells,
        moves=win.moves,
        solution=win.solution,
        origin=max(known.origin, Origin.PASTED) if known else Origin.PASTED,
    )


def keep(player: Player, entry: Entry) -> None:
    line = pasted.keep(player, entry.deck, entry.columns, entry.win, deal=entry.deal)
    _advance(
        entry,
        State.TO_POST if entry.is_chosen else State.DONE,
        is_kept=line is not None,
        origin=max(line.origin, entry.origin) if line else entry.origin,
    )


def post(player: Player, entry: Entry) -> None:
    """Raises `Throttled`, and leaves the entry for later."""
    if not entry.is_chosen:
        _advance(entry, State.DONE)
        return
    [offer] = offers.for_candidates(player, [selectors.candidate_of(entry)])
    posted, reason = offer.post, "" if offer.post else offer.sentence
    if offer.may_post:
        throttle.spend_as_player("post", player.pk)
        try:
            posted = posting.post_win(player, entry.deal or 0, entry.win, Post.Source.PASTED).post
            reason = ""
        except posting.RefusedError as error:
            reason = str(error)
    _advance(entry, State.DONE, post=posted, reason=reason)


def _advance(entry: Entry, state: str, **values: object) -> None:
    Entry.objects.filter(pk=entry.pk, state=entry.state).update(state=state, **values)
