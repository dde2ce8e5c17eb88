"""Voiding and restoring posts, club frames, and all of a player's results."""

from collections.abc import Collection, Iterator
from typing import Any, ClassVar

from django.db.models import Exists, OuterRef, Q, QuerySet

from freecell_site.support.words import counted
from games.classic import services as classic
from moderation import roles
from moderation.models import AuditEntry, Case
from moderation.rulings.base import Ruling, Target
from moderation.rulings.consequences import Consequences
from players.models import Player
from sectors.models import Post
from tournaments import corrections as club
from tournaments.models import Frame

_ABOUT_RESULTS = (Case.Complaint.OUTSIDE_HELP, Case.Complaint.COLLUSION, *Case.Flag)


class Correction(Ruling[Target]):
    voids: ClassVar[bool]

    @property
    def done(self) -> str:
        return "voided" if self.voids else "restored"

    def correct(self, posts: Collection[int] = (), frames: Collection[int] = ()) -> list[str]:
        consequences = Consequences()
        if posts:
            consequences.set_posts_voided(posts, self.voids)
        consequences.set_frames_voided(frames, self.voids)
        self.refuse_if_favoured(consequences.gainers)
        consequences.tell_bystanders(self.parties())
        return list(consequences.lines())


class VoidPost(Correction[Post]):
    slug, title, voids = "void", "Void the post", True
    explanation = "Records, points, leads, freezes and ranks become what they would be without it."

    def parties(self) -> list[Player]:
        return [self.target.player]

    def obstacle(self) -> str:
        is_done = bool(self.target.voided_at) == self.voids
        return f"This post {'is void' if self.voids else 'stands'} already." if is_done else ""

    def apply(self) -> Iterator[str]:
        post = self.target
        yield f"Post {post.pk}, to game {post.game_id}, is {self.done}."
        yield from self.correct(posts=[post.pk])
        if self.voids:
            yield from self.uphold_cases(post=post)
        text = f"A moderator has {self.done} your post to game {post.game_id}."
        self.tell(text, post.get_absolute_url(), "See the post")


class RestorePost(VoidPost):
    slug, title, voids = "restore", "Restore the post", False
    explanation = "It takes its old place in the order of arrival, and everything follows."


class VoidFrame(Correction[Frame]):
    slug, title, voids = "void", "Void the frame", True
    readers = "Both players read this"
    explanation = "Club ratings are worked out again without it. Who won the match stays as it is."

    def parties(self) -> list[Player]:
        result = self.target.result
        return [result.winner, result.loser] if result else []

    def obstacle(self) -> str:
        if not self.target.result:
            return "This frame isn’t rated, so there is nothing to change."
        is_done = self.target.is_void == self.voids
        return f"This frame {'is void' if self.voids else 'stands'} already." if is_done else ""

    def apply(self) -> Iterator[str]:
        frame = self.target
        yield f"Frame {frame.pk}, at table {frame.table_id}, is {self.done}."
        yield from self.correct(frames=[frame.pk])
        if self.voids:
            yield from self.uphold_cases(frame=frame)
        text = f"A moderator has {self.done} a club frame that you played."
        self.tell(text, frame.get_absolute_url(), "See the frame")


class RestoreFrame(VoidFrame):
    slug, title, voids = "restore", "Restore the frame", False
    explanation = "Club ratings are worked out again with it."


class VoidResults(Correction[Player]):
    slug, title, voids = "void-results", "Void all results", True
    explanation = (
        "Every post, rated frame, streak game and deal of the day so far. "
        "To stop new ones, suspend or ban the player first."
    )

    def parties(self) -> list[Player]:
        return [self.target]

    def chosen(self) -> tuple[set[int], set[int]]:
        """The posts and frames to change."""
        frames = club.rated_frames_of(self.target)
        posts = _ids(self.target.posts.filter(voided_at=None))
        standing = _ids(frames.filter(result__voided=False))
        # A frame between two such players is void on both counts, until both are restored.
        shared = _ids(frames) & self.frames_void_with_others()
        self.voided = {
            "posts": sorted(posts),
            "frames": sorted((standing - self.frames_against_staff()) | shared),
        }
        return posts, standing

    def frames_void_with_others(self) -> set[int]:
        return set(_voided("frames", _voidings().exclude(player=self.target)))

    def frames_against_staff(self) -> set[int]:
        if self.is_unrestricted:
            return set()
        staff = roles.privileged()
        with_staff = Q(result__winner__in=staff) | Q(result__loser__in=staff)
        return _ids(club.rated_frames_of(self.target).filter(with_staff))

    def apply(self) -> Iterator[str]:
        posts, frames = self.chosen()
        if left := frames & self.frames_against_staff():
            frames -= left
            yield f"Left for a superuser: {counted(len(left), 'frame')} against moderators."
        games = (classic.strike_results if self.voids else classic.restore_results)(self.target)
        yield (
            f"{self.done.capitalize()}: {counted(len(posts), 'post')}, "
            f"{counted(len(frames), 'club frame')} and {counted(games, 'streak or daily result')}."
        )
        yield from self.correct(posts, frames)
        if self.voids:
            yield from self.uphold_cases(player=self.target, kind__in=_ABOUT_RESULTS)
        self.tell(f"A moderator has {self.done} your results.")


class RestoreResults(VoidResults):
    slug, title, voids = "restore-results", "Restore all results", False
    explanation = "Undoes “Void all results”. What was voided singly stays void."

    def obstacle(self) -> str:
        is_void = _voidings().filter(player=self.target).exists()
        return "" if is_void else "This player’s results haven’t all been voided."

    def chosen(self) -> tuple[set[int], set[int]]:
        posts = _ids(self.target.posts.exclude(voided_at=None))
        frames = _ids(club.rated_frames_of(self.target).filter(result__voided=True))
        frames -= self.frames_void_with_others()
        return posts & self._last_voided_together("post"), frames & self._last_voided_together(
            "frame"
        )

    def _last_voided_together(self, kind: str) -> set[int]:
        """Less those that were restored since, and then voided singly."""
        together = _voided(f"{kind}s", _voidings().filter(player=self.target))
        about = AuditEntry.objects.filter(Q(player=self.target) | Q(other=self.target))
        singles = about.filter(action__in=(VoidPost.title, VoidFrame.title)).order_by("pk")
        singly = dict(singles.values_list("target", "pk"))
        return {pk for pk, entry in together.items() if singly.get(f"{kind} {pk}", 0) < entry}


def _ids(rows: QuerySet[Any]) -> set[int]:
    return set(rows.values_list("pk", flat=True))


def _voidings() -> QuerySet[AuditEntry]:
    """Each voiding of all a player's results that hasn't been undone."""
    later = AuditEntry.objects.filter(player=OuterRef("player"), pk__gt=OuterRef("pk"))
    undone = Exists(later.filter(action=RestoreResults.title))
    return AuditEntry.objects.filter(~undone, action=VoidResults.title)


def _voided(kind: str, voidings: QuerySet[AuditEntry]) -> dict[int, int]:
    """Each result's id, with that of the last entry that voided it."""
    entries = voidings.order_by("pk").values_list("pk", f"voided__{kind}")
    return {pk: entry for entry, ids in entries for pk in ids}
