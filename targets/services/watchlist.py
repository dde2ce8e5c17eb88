"""Adding a game to a player's watchlist, and removing it."""

from typing import Any

from django.conf import settings
from django.db.models import Max
from django.utils.translation import ngettext

from common.formatting import grouped
from players.identity import Owner
from players.locks import account_lock
from players.models import Player
from sectors.models import Game
from targets.models import Watch


class WatchlistFullError(Exception):
    """Its text is a sentence for the player."""


def watch(player: Player, game: Game) -> None:
    most = settings.FREECELL_MAX_WATCHED
    with account_lock(Owner(player)):
        if player.watches.exclude(game=game).count() >= most:
            reason = ngettext(
                "You can watch at most {count} deal. Unwatch it first.",
                "You can watch at most {count} deals. Unwatch one first.",
                most,
            )
            raise WatchlistFullError(reason.format(count=grouped(most)))
        Watch.objects.get_or_create(
            player=player, game=game, defaults=as_seen(with_last_post(game.pk))
        )


def unwatch(player: Player, deal: int) -> None:
    player.watches.filter(game=deal).delete()


def with_last_post(deal: int) -> Any:
    """The game and the id of its latest post, read in one query so that they agree."""
    return Game.objects.annotate(last_post=Max("posts", default=0)).get(pk=deal)


def as_seen(game: Any) -> dict[str, Any]:
    """The fields of a watch that is up to date with a game from `with_last_post`."""
    return {
        "seen_record_id": game.record_id,
        "seen_frozen": game.is_frozen,
        "seen_until": game.last_post,
    }
