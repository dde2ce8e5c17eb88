"""Who may post where, and what."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from common.templatetags.times import local_text
from games.models import Origin
from players import stored_text
from players.models import Player
from players.ranks import Rank
from sectors.models import Sector
from sectors.rules import numbering

VOIDED = gettext_lazy("A moderator has voided your post of these very moves.")

# Every refusal that a `Submission` can hold.
_STORED = stored_text.Phrasebook(
    gettext_noop("Sector {sector} isn't open yet, so deal {deal} can't be taken."),
    (
        "Sector {sector} isn't open yet, so game {deal} can't be taken.",
        gettext_noop("Sector {sector} isn't open yet, so deal {deal} can't be taken."),
    ),
    gettext_noop("This account is closed."),
    gettext_noop("You are suspended until {time}."),
    gettext_noop("Sector {sector} is for {ranks}, and the best rank that you have held is {best}."),
    gettext_noop("Sector {sector} doesn't accept pasted solutions: play it move by move."),
    gettext_noop("A moderator has voided your post of these very moves."),
    gettext_noop(
        "This win is from before the site kept how moves were found, so it can't be posted."
    ),
    gettext_noop("This line had help from the solver, so it can't be posted."),
    gettext_noop("This line has moves copied from someone else's, so it can't be posted."),
)


def reworded(stored: str) -> str:
    """A refusal that was stored in English, in the reader's language."""
    return _STORED.reworded(stored)


def refusal(
    player: Player | None, deal: int, sector: Sector | None, *, pasted: bool = False
) -> str | None:
    """Why this player can't post to this game, or None. A guest counts as a Beginner."""
    if sector is None:
        reason = _("Sector {sector} isn't open yet, so deal {deal} can't be taken.")
        return reason.format(sector=numbering.sector_of(deal), deal=deal)
    if player and not player.is_active:
        return _("This account is closed.")
    if player and player.suspended_until and player.is_suspended:
        until = local_text(player.suspended_until, "full")
        return _("You are suspended until {time}.").format(time=until)
    best_rank = player.best_rank if player else Rank.BEGINNER
    if not sector.admits(best_rank):
        if player:
            reason = _(
                "Sector {sector} is for {ranks}, and the best rank that you have held is {best}."
            )
        else:
            reason = _("Sector {sector} is for {ranks}, and new players start as Beginners.")
        return reason.format(
            sector=sector.number, ranks=sector.who_may_play, best=Rank(best_rank).label
        )
    if pasted and not sector.accepts_pasted:
        reason = _("Sector {sector} doesn't accept pasted solutions: play it move by move.")
        return reason.format(sector=sector.number)
    return None


def origin_refusal(origin: int | None) -> str | None:
    """Why a win of that origin is never posted, or None."""
    if origin is None:
        return _(
            "This win is from before the site kept how moves were found, so it can't be posted."
        )
    if origin == Origin.ASSISTED:
        return _("This line had help from the solver, so it can't be posted.")
    if origin == Origin.COPIED:
        return _("This line has moves copied from someone else's, so it can't be posted.")
    return None
