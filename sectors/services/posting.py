"""Entering a verified win in the ledger, with its take and its points, in one transaction."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.db.models import F

from games.rules.replay import Win
from players import services as players
from players.models import Player
from sectors.hooks import PointsChange
from sectors.models import Game, Post, Take
from sectors.notifications import GameTaken
from sectors.rules import points
from sectors.selectors import admission
from sectors.services import ledger, pars
from sectors.services.tallies import WIN_FIELDS


class RefusedError(Exception):
    """A good win that can't be posted. The message tells the player why."""


class Posted(NamedTuple):
    post: Post
    is_repeat: bool


class Effort(NamedTuple):
    """The time spent on a deal and the lines tried, over the player's whole tree, until a win."""

    spent_ms: int | None = None
    lines_tried: int | None = None
    sent_late: bool = False


UNKNOWN_EFFORT = Effort()


def post_win(
    player: Player,
    deal: int,
    win: Win,
    source: str,
    timings: Sequence[int] = (),
    effort: Effort = UNKNOWN_EFFORT,
) -> Posted:
    """`win` must come from `games.rules`. The same win sent again finds its first post."""
    with ledger.championship_lock():
        player = Player.objects.get(pk=player.pk)
        game = Game.objects.select_related("sector").filter(pk=deal).first()
        pasted = source == Post.Source.PASTED
        reason = admission.refusal(player, deal, game.sector if game else None, pasted=pasted)
        if reason or not game:
            raise RefusedError(reason)

        cells = points.cells_credited(win.cells, player.is_gold)
        earlier = list(Post.objects.filter(player=player, game=game).defer("timings"))
        same_moves = [post for post in earlier if post.solution == win.solution]
        if any(post.voided_at for post in same_moves):
            raise RefusedError(str(admission.VOIDED))
        if repeat := next((post for post in same_moves if post.cells <= cells), None):
            return Posted(repeat, is_repeat=True)

        post = Post.objects.create(
            player=player,
            game=game,
            cells=cells,
            cells_used=win.cells,
            moves=win.moves,
            source=source,
            was_public=game.moves_are_public,
            solution=win.solution,
            timings=list(timings),
            **effort._asdict(),
        )
        if game.par and win.score < game.par:
            pars.withdraw(game, post)
        if not post.was_public:
            _count_win(post, earlier)
            _take_if_better(game, post)
        players.mark_stale([player.pk])
        ledger.request_standings_update()
    return Posted(post, is_repeat=False)


def _count_win(post: Post, earlier: list[Post]) -> None:
    best = min((p.cells for p in earlier if not (p.was_public or p.voided_at)), default=9)
    newly = [field for cells, field in WIN_FIELDS.items() if post.cells <= cells < best]
    if newly:
        Player.objects.filter(pk=post.player_id).update(**{name: F(name) + 1 for name in newly})


def _take_if_better(game: Game, post: Post) -> None:
    entry = points.Entry(post.pk, post.player_id, post.cells, post.moves, post.created_at)
    # Filtered by the player too, SQLite would go through all the player's takes, not the game's.
    payments = list(Take.objects.filter(game=game).values_list("player", "points"))
    paid = payments.count((post.player_id, points.POINTS[post.cells]))
    taking = points.judge(game.standing_record, entry, paid, settings.FREECELL_PAID_TAKES)
    if not taking:
        return
    loser = taking.previous_holder_id
    take = Take.objects.create(
        post=post, game=game, player=post.player, previous_holder_id=loser, points=taking.points
    )
    for field, value in taking.record._asdict().items():
        setattr(game, field, value)
    game.save(update_fields=points.Record._fields)
    Player.objects.filter(pk=post.player_id).update(
        points=F("points") + taking.points,
        games_held=F("games_held") + int(not take.is_improvement),
    )
    if loser and not take.is_improvement:
        Player.objects.filter(pk=loser).update(
            games_held=F("games_held") - 1, page_version=F("page_version") + 1
        )
        _notify_loser(Player.objects.get(pk=loser), game, post)
    if game.is_frozen:
        ledger.publish_if_frozen([game.pk])
    ledger.points_changed([PointsChange(post.pk, post.player_id, taking.points)])
    ledger.games_changed([game.pk], by_take=True)


def _notify_loser(loser: Player, game: Game, post: Post) -> None:
    taken = partial(GameTaken, game.pk, post.pk, post.cells, post.moves)
    if game.is_frozen:
        message = taken("frozen")
    elif post.cells == 1 and not loser.is_gold:
        message = taken("needs_gold")
    elif admission.refusal(loser, game.pk, game.sector):
        message = taken("not_admitted")
    else:
        message = taken("open")
    players.notify(loser.pk, message, actor_id=post.player_id)
