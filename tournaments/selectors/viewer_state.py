"""What a table's page has to say to one viewer, right now."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from players.models import Player
from ratings.models.club import ClubChange
from tournaments.models import Frame, Phase, Seat, Status
from tournaments.selectors.snapshots import Pairing, Side, TableSnapshot


@dataclass
class ViewerState:
    """`name` picks the template. `last` is the viewer's latest finished frame at this table."""

    name: str
    seat: Seat | None = None
    pairing: Pairing | None = None
    mine: Side | None = None
    theirs: Side | None = None
    frame: Frame | None = None
    last: Frame | None = None
    change: ClubChange | None = None

    @property
    def key(self) -> str:
        """It changes whenever the viewer's own frame has to be rendered again."""
        if not (self.frame and self.mine and self.theirs):
            return ""
        ready = [side.racer and side.racer.is_ready for side in (self.mine, self.theirs)]
        return f"{self.frame.pk} {self.name} {ready}"

    @property
    def alert(self) -> str:
        """For the tab's title."""
        if self.name == Phase.READY and self.mine and self.mine.racer:
            return "" if self.mine.racer.is_ready else _("Your match is ready")
        return _("Starting") if self.name == Phase.COUNTDOWN else ""


def viewer_state(snapshot: TableSnapshot, viewer: Player | None) -> ViewerState:
    status = snapshot.table.status
    seats = (entrant.seat for entrant in snapshot.entrants)
    seat = next((each for each in seats if viewer and each.player_id == viewer.pk), None)
    state = ViewerState("watching" if status == Status.RUNNING else status, seat)
    if seat is None or not snapshot.rounds:
        return state

    pairings = snapshot.pairings_of(seat)
    state.pairing = pairings[-1]
    state.mine, state.theirs = state.pairing.seen_from(seat)
    state.frame = state.pairing.live
    if state.frame:
        state.name = state.frame.phase
    elif status == Status.RUNNING:
        state.name = "through" if seat.held else "out"
    finished = [frame for pairing in pairings for frame in pairing.frames if frame.is_over]
    if finished and state.name != Phase.RACING:
        state.last = finished[-1]
        if state.last.result_id:
            changes = ClubChange.objects.filter(result=state.last.result_id, player=viewer)
            state.change = changes.first()
    return state
