"""What posting a win would take and earn, or why it can't be posted, said beforehand."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from common.formatting import cells_phrase, grouped, score_words
from games.models import Origin, Play, SavedLine
from players.models import Player
from sectors.formatting import points_phrase
from sectors.models import Game, Post, Take
from sectors.rules import numbering, points
from sectors.selectors import admission, prospects

# A post with more cells than this is no win for any rank.
MOST_CELLS_FOR_RANKS = 4

OwnWin = SavedLine | Play


class Candidate(NamedTuple):
    """A verified win of any deal. `solution` is as `Win.solution` writes it."""

    deal: int | None
    columns: int
    cells: int
    moves: int
    solution: str
    origin: int | None
    is_void: bool = False

    @property
    def in_championship(self) -> bool:
        """Whether its deal is one of the championship's, in any variant."""
        return self.deal is not None and self.deal <= numbering.LAST_DEAL


@dataclass(frozen=True)
class Offer:
    """`sentence` says what a post would do if `may_post`, and otherwise why there can't be one."""

    sentence: str
    may_post: bool = False
    takes: bool = False
    points: int = 0
    counts_for_rank: bool = False
    # The post that these moves already are.
    post: Post | None = None

    @property
    def gains(self) -> bool:
        return self.takes or self.counts_for_rank


def candidate_of(won: OwnWin) -> Candidate:
    dealt, play = (won.tree, won.play) if isinstance(won, SavedLine) else (won, won)
    win, is_void = won.win(), bool(play and play.voided_at)
    return Candidate(dealt.deal, dealt.columns, *win.score, win.solution, won.origin, is_void)


def for_wins(player: Player | None, wins: Sequence[OwnWin]) -> list[Offer]:
    return for_candidates(player, [candidate_of(won) for won in wins])


def for_candidates(player: Player | None, candidates: Sequence[Candidate]) -> list[Offer]:
    """Each as if it alone were posted, in at most three queries. A guest counts as a new player."""
    deals = {each.deal for each in candidates if each.deal and not _never_postable(each)}
    games = Game.objects.select_related("sector", "holder").in_bulk(deals)
    earlier: dict[int, list[Post]] = defaultdict(list)
    paid: Counter[tuple[int, int]] = Counter()
    if player and games:
        for post in player.posts.filter(game__in=games).defer("timings").order_by("pk"):
            earlier[post.game_id].append(post)
        # Filtered by the player too, SQLite would go through all the player's takes.
        takes = Take.objects.filter(game__in=earlier).values_list("player", "game", "points")
        paid.update((deal, earned) for taker, deal, earned in takes if taker == player.pk)
    return [
        _offer(player, each, games.get(each.deal or 0), earlier[each.deal or 0], paid)
        for each in candidates
    ]


def _never_postable(candidate: Candidate) -> str | None:
    if not candidate.in_championship:
        reason = _("Only wins of deals 1 to {last} can be posted to the championship.")
        return reason.format(last=grouped(numbering.LAST_DEAL))
    if candidate.columns != numbering.COLUMNS:
        reason = _(
            "The championship is played with {columns} columns, so this win can't be posted."
        )
        return reason.format(columns=numbering.COLUMNS)
    if candidate.cells > numbering.MOST_CELLS:
        reason = _("This win needs {cells}, and the championship allows at most {most}.")
        return reason.format(cells=cells_phrase(candidate.cells), most=numbering.MOST_CELLS)
    if candidate.is_void:
        return _("A moderator has voided this win, so it can't be posted.")
    return admission.origin_refusal(candidate.origin)


def _offer(
    player: Player | None,
    candidate: Candidate,
    game: Game | None,
    earlier: list[Post],
    paid: Counter[tuple[int, int]],
) -> Offer:
    if reason := _never_postable(candidate):
        return Offer(reason)
    cells = points.cells_credited(candidate.cells, prospects.is_gold(player))
    same_moves = [post for post in earlier if post.solution == candidate.solution]
    if any(post.voided_at for post in same_moves):
        return Offer(str(admission.VOIDED))
    if repeat := next((post for post in same_moves if post.cells <= cells), None):
        return Offer(_("You have posted this win already."), post=repeat)
    if reason := _refusal(player, candidate, game):
        return Offer(reason)
    assert game is not None

    entry = points.Entry(0, player.pk if player else 0, cells, candidate.moves, timezone.now())
    times_paid = paid[game.pk, points.POINTS[cells]]
    taking = points.judge(game.standing_record, entry, times_paid, settings.FREECELL_PAID_TAKES)
    counted = [post.cells for post in earlier if not (post.was_public or post.voided_at)]
    counts_for_rank = cells < min([*counted, MOST_CELLS_FOR_RANKS + 1])
    sentences = [_forecast(game, entry, taking)]
    if counts_for_rank and not taking:
        sentences.append(_("It would still count as a win towards your rank."))
    if cells > candidate.cells:
        sentences.append(_("Until you are Gold, 1 cell counts as 2."))
    elif taking and game.par == (cells, candidate.moves):
        sentences.append(_("That is par, so it would freeze the deal and make your moves public."))
    earned = taking.points if taking else 0
    return Offer(" ".join(sentences), True, bool(taking), earned, counts_for_rank)


def _refusal(player: Player | None, candidate: Candidate, game: Game | None) -> str | None:
    if game and game.is_frozen:
        return _("This deal is frozen by proof, so a post would count for nothing.")
    if game and game.moves_are_public:
        return _("This deal’s moves are public, so a post would count for nothing.")
    sector, pasted = game.sector if game else None, candidate.origin == Origin.PASTED
    return admission.refusal(player, candidate.deal or 0, sector, pasted=pasted)


def _forecast(game: Game, entry: points.Entry, taking: points.Taking | None) -> str:
    is_own = game.holder_id == entry.player_id
    if not game.holder_id:
        sentence = _("Nobody holds deal {deal}: you would take it and earn {points}.")
    elif not taking and is_own:
        sentence = _("It wouldn't beat your own record of {record}.")
    elif not taking:
        sentence = _("It wouldn't beat {holder}’s record of {record}.")
    elif is_own and taking.points:
        sentence = _("You would beat your own record of {record} and earn {points}.")
    elif is_own and entry.cells == game.cells:
        sentence = _(
            "You would beat your own record of {record}, but only fewer cells would earn points."
        )
    elif is_own:
        sentence = _(
            "You would beat your own record of {record}, but earn no points: "
            "you have been paid in full for this deal with this many cells."
        )
    elif taking.points:
        sentence = _(
            "You would take deal {deal} from {holder}, beating {record}, and earn {points}."
        )
    else:
        sentence = _(
            "You would take deal {deal} from {holder}, beating {record}, but earn no points: "
            "you have been paid in full for this deal with this many cells."
        )
    return sentence.format(
        deal=game.pk,
        holder=game.holder,
        record=score_words(game.cells or 0, game.moves or 0),
        points=points_phrase(taking.points if taking else 0),
    )
