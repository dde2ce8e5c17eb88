"""Who may see a game's moves, and who may play its layout."""

from django.db.models import QuerySet

from games import modes
from games.models import Play
from players.identity import Owner
from players.models import Player


def may_see_moves(viewer: Owner | Player | None, play: Play) -> bool:
    """Its owner may, and as a rule the moderators; anyone else, once it is public."""
    owner = Owner(viewer) if isinstance(viewer, Player) else viewer
    if play.belongs_to(owner):
        return True
    player = owner.player if owner else None
    if player and player.is_moderator:
        return play.mode.moderators_may_watch(play)
    return is_shown_to(player, play)


def is_shown_to(player: Player | None, play: Play) -> bool:
    """Whether it is open to them as it would be to any other onlooker."""
    return is_public(play) or bool(
        player and not play.is_open and play.mode.is_shown_to(play, player)
    )


def is_public(play: Play) -> bool:
    """Any mode may play a numbered deal, so its moves stay private while any mode contests it."""
    mode = play.mode
    if play.is_open or (play.deal and modes.is_contested(play)):
        return False
    return mode.is_public(play)


def may_practise(play: Play) -> bool:
    """A secret layout must be over for everyone. Its owner has no exemption, nor a moderator."""
    return play.deal is not None or play.mode.may_practise(play)


def known_to_others() -> QuerySet[Play]:
    return Play.objects.exclude(modes.concealed())
