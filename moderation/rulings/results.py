"""Voiding and restoring one result: a post, a club frame or a game."""

from collections.abc import Collection, Iterator
from typing import Any, ClassVar

from django.db.models import Q, QuerySet
from django.utils.translation import ngettext

from games.models import Play
from moderation import notifications, selectors
from moderation.models import Action, Case, RulingStep
from moderation.rulings.base import STILL_UNDER_WAY, Ruling, Target
from moderation.rulings.consequences import Consequences
from moderation.services import cases
from players.models import Player
from sectors.models import Post
from sectors.services import corrections
from tournaments.models import Frame

_NOTICES_PER_STEP = 200


class Correction(Ruling[Target]):
    voids: ClassVar[bool]
    # The preview's first line, and why a result that is in that state already can't be ruled on.
    summary: ClassVar[str]
    already_done: ClassVar[str]
    is_slow_to_describe = True

    def unavailable_reason(self) -> str:
        return STILL_UNDER_WAY if self.has_unfinished_ruling() else ""

    def about(self) -> Q:
        """Which cases are about these results."""
        raise NotImplementedError

    def plan(self, posts: Collection[int] = (), frames: Collection[int] = ()) -> Iterator[str]:
        """Describe what follows from changing these, and set out the steps that will do it."""
        consequences, self.steps = Consequences(), []
        if frames:
            consequences.add_frames(frames, self.voids)
            self.add_step(RulingStep.Kind.FRAMES, ids=sorted(frames), voided=self.voids)
        if posts:
            consequences.add_posts(posts, self.voids)
            for ids in corrections.in_batches(posts, voided=self.voids):
                self.add_step(RulingStep.Kind.POSTS, ids=ids, voided=self.voids)
            self.add_step(RulingStep.Kind.RANKS)
        self.refuse_if_favoured(consequences.gainers)
        parties = {party.pk for party in self.parties()}
        others = [each for each in consequences.by_player.items() if each[0] not in parties]
        for start in range(0, len(others), _NOTICES_PER_STEP):
            batch = others[start : start + _NOTICES_PER_STEP]
            self.add_step(RulingStep.Kind.NOTICES, changes=batch)
        yield from consequences.lines()
        if count := self._cases().count():
            yield self._cases_line(count).format(count=count)

    def _cases_line(self, count: int) -> str:
        if self.voids:
            return ngettext(
                "{count:,} open case closed as upheld.",
                "{count:,} open cases closed as upheld.",
                count,
            )
        return ngettext(
            "{count:,} upheld case marked as reversed.",
            "{count:,} upheld cases marked as reversed.",
            count,
        )

    def add_step(self, kind: str, **arguments: Any) -> None:
        self.steps.append(RulingStep(kind=kind, arguments=arguments))

    def close_cases(self) -> None:
        cases.close(self._cases(), Case.State.UPHELD if self.voids else Case.State.REVERSED)

    def _cases(self) -> QuerySet[Case]:
        if not self.voids:
            found = Case.objects.filter(state=Case.State.UPHELD)
        else:
            found = (
                selectors.cases_closable_by(self.moderator)
                if self.moderator
                else Case.objects.none()
            )
        return found.filter(self.about(), subject="").exclude(kind=Case.Complaint.OFFENSIVE)


class VoidPost(Correction[Post]):
    slug, action, voids = "void", Action.VOID_POST, True
    summary = "Post {0.pk}, to game {0.game_id}, is voided."
    already_done = "This post is void already."
    message = notifications.PostVoided
    explanation = "Records, points, leads, freezes and ranks become what they would be without it."

    def parties(self) -> list[Player]:
        return [self.target.player]

    def unavailable_reason(self) -> str:
        if bool(self.target.voided_at) == self.voids:
            return self.already_done
        return super().unavailable_reason()

    def about(self) -> Q:
        return Q(post=self.target)

    def describe(self) -> Iterator[str]:
        yield self.summary.format(self.target)
        yield from self.plan(posts=[self.target.pk])

    def apply(self) -> None:
        self.close_cases()
        self.notify_parties(self.message(self.target.pk, self.target.game_id))


class RestorePost(VoidPost):
    slug, action, voids = "restore", Action.RESTORE_POST, False
    summary = "Post {0.pk}, to game {0.game_id}, is restored."
    already_done = "This post stands already."
    message = notifications.PostRestored
    explanation = "It takes its old place in the order of arrival, and everything follows."


class VoidFrame(Correction[Frame]):
    slug, action, voids = "void", Action.VOID_FRAME, True
    summary = "Frame {0.pk}, at table {0.table_id}, is voided."
    already_done = "This frame is void already."
    message = notifications.FrameVoided
    readers = "Both players read this"
    explanation = "Club ratings are worked out again without it. Who won the match stays as it is."

    def parties(self) -> list[Player]:
        result = self.target.result
        return [result.winner, result.loser] if result else []

    def unavailable_reason(self) -> str:
        if not self.target.result:
            return "This frame isn’t rated, so there is nothing to change."
        if self.target.is_void == self.voids:
            return self.already_done
        return super().unavailable_reason()

    def about(self) -> Q:
        return Q(frame=self.target)

    def describe(self) -> Iterator[str]:
        yield self.summary.format(self.target)
        yield from self.plan(frames=[self.target.pk])

    def apply(self) -> None:
        self.close_cases()
        self.notify_parties(self.message(self.target.pk))


class RestoreFrame(VoidFrame):
    slug, action, voids = "restore", Action.RESTORE_FRAME, False
    summary = "Frame {0.pk}, at table {0.table_id}, is restored."
    already_done = "This frame stands already."
    message = notifications.FrameRestored
    explanation = "Club ratings are worked out again with it."


class VoidGame(Correction[Play]):
    """A won game that is a result in itself. What that changes is up to its mode."""

    slug, action, voids = "void", Action.VOID_GAME, True
    summary = "Win {0.pk} ({0.mode.label}) is voided."
    already_done = "This game is void already."
    message = notifications.GameVoided
    explanation = "Statistics and rankings become what they would be without it."

    def parties(self) -> list[Player]:
        return [self.target.player] if self.target.player else []

    def unavailable_reason(self) -> str:
        if bool(self.target.voided_at) == self.voids:
            return self.already_done
        return super().unavailable_reason()

    def about(self) -> Q:
        return Q(play=self.target)

    def describe(self) -> Iterator[str]:
        play = self.target
        yield self.summary.format(play)
        yield from filter(None, [play.mode.void_effect(play)])
        yield from self.plan()
        self.add_step(RulingStep.Kind.GAMES, player=play.player_id, voided=self.voids, only=play.pk)

    def apply(self) -> None:
        self.close_cases()
        self.notify_parties(self.message(self.target.pk))


class RestoreGame(VoidGame):
    slug, action, voids = "restore", Action.RESTORE_GAME, False
    summary = "Win {0.pk} ({0.mode.label}) is restored."
    already_done = "This game stands already."
    message = notifications.GameRestored
    explanation = "It counts in statistics and rankings again."
