"""Voiding or restoring results, and finding out all that follows from it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q

from freecell_site.support import derived
from freecell_site.support.derived import Difference
from freecell_site.support.words import score_words
from moderation.audit import mention
from players import services as players
from players.models import Player
from players.standing import Position, Rank
from ratings import standings
from ratings.models.club import ClubStanding
from sectors import corrections, leads
from sectors.models import Freeze, Game, Group, Post, Sector, Take
from sectors.tallies import WIN_FIELDS
from tournaments import corrections as club
from tournaments.models import Frame

_OFFICES = ("lead_id", "lieutenant_id")
_TERRITORY = (*_OFFICES, "freeze")
_STANDING = ("rating", "rank", "position")
_LABELS = {
    "games_held": "games held",
    **{name: f"wins with at most {cells}" for cells, name in WIN_FIELDS.items()},
}


@dataclass
class Consequences:
    by_player: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    elsewhere: list[str] = field(default_factory=list)
    gainers: set[int] = field(default_factory=set)

    def set_posts_voided(self, ids: Collection[int], voided: bool) -> None:
        """Needs the ledger's turn."""
        standings.settle()
        for change in corrections.set_voided(ids, voided=voided):
            if change.model is Player:
                self._note_figures(change)
            elif change.model is Game:
                self._note_record(change)
            elif change.model is Take:
                self._note_take(change)
        self._settle()

    def set_frames_voided(self, ids: Collection[int], voided: bool) -> None:
        """Needs the club's lock."""
        if not ids:
            return
        before = dict(ClubStanding.objects.values_list("pk", "rating"))
        (club.void if voided else club.restore)(Frame.objects.filter(pk__in=ids))
        after = dict(ClubStanding.objects.values_list("pk", "rating"))
        for player in sorted({*before, *after}):
            self._note_figure(player, "club rating", before.get(player, 0), after.get(player, 0))

    def lines(self) -> Iterator[str]:
        for player, changes in self.by_player.items():
            yield f"{mention(player)}: {', '.join(changes)}."
        yield from self.elsewhere

    def tell_bystanders(self, parties: Collection[Player]) -> None:
        others = Player.objects.filter(deleted_at=None).exclude(pk__in=[p.pk for p in parties])
        for batch in derived.batches(self.by_player):
            for player in others.filter(pk__in=batch).values_list("pk", flat=True):
                changes = ", ".join(self.by_player[player])
                text = f"A moderator’s ruling on someone else’s result changed yours: {changes}."
                players.notify(player, text, url="/me/", link_text="See your standing")

    def _settle(self) -> None:
        """Leads and ranks can move only in the sectors now owed work, and for those there."""
        sectors = set(leads.owed_groups().values_list("sector", flat=True))
        groups = Group.objects.filter(sector__in=sectors)
        there = Q(stale_since__isnull=False)
        there |= Q(pk__in=Game.objects.filter(sector__in=sectors).values("holder"))
        ids = list(Player.objects.filter(there).values_list("pk", flat=True))
        watched: list[tuple[Any, tuple[str, ...]]] = [
            (groups, _TERRITORY),
            (Sector.objects.all(), _TERRITORY),
            *((Player.objects.filter(pk__in=batch), _STANDING) for batch in derived.batches(ids)),
        ]
        before = [derived.stored(rows, fields) for rows, fields in watched]
        standings.settle()
        for (rows, fields), was in zip(watched, before, strict=True):
            for change in derived.compare(rows.model, fields, was, derived.stored(rows, fields)):
                (self._note_figures if rows.model is Player else self._note_territory)(change)

    def _note_figures(self, change: Difference) -> None:
        for name, now in change.right.items():
            self._note_figure(change.key, name, change.stored[name], now)

    def _note_figure(self, player: int, name: str, was: int, now: int) -> None:
        if was == now:
            return
        names: Any = {"rank": Rank, "position": Position}.get(name)
        old, new = (names(value).label if names else f"{value:,}" for value in (was, now))
        self.by_player[player].append(f"{_LABELS.get(name, name)} {old} → {new}")
        if now > was:
            self.gainers.add(player)

    def _note_take(self, change: Difference) -> None:
        if change.right.get("points", 0) > change.stored.get("points", 0):
            self.gainers.add(change.right["player_id"])

    def _note_record(self, change: Difference) -> None:
        was, now = (
            f"{mention(row['holder_id'])} with {score_words(row['cells'], row['moves'])}"
            if row["holder_id"]
            else "nobody"
            for row in (change.stored, change.right)
        )
        if was != now:
            self.elsewhere.append(f"Game {change.key}: held by {was} → {now}.")
            if Post.objects.filter(pk=change.right["record_id"] or 0, was_public=True).exists():
                self.elsewhere.append(
                    f"Game {change.key}: the new record, post {change.right['record_id']}, arrived "
                    "when the moves were public. It may be a copy, and you can void it too."
                )
        if change.right["holder_id"] not in (None, change.stored["holder_id"]):
            self.gainers.add(change.right["holder_id"])

    def _note_territory(self, change: Difference) -> None:
        place = f"{str(change.model._meta.verbose_name).capitalize()} {change.key}"
        was, now = change.stored, change.right
        if not was:
            self.elsewhere.append(f"{place} opens, and will stay open.")
            return
        parts = []
        for office in _OFFICES:
            if was[office] != now[office]:
                parts.append(f"{office[:-3]} {mention(was[office])} → {mention(now[office])}")
                if now[office] not in (None, was["lead_id"]):
                    self.gainers.add(now[office])
        if was["freeze"] != now["freeze"]:
            parts.append(f"{Freeze(was['freeze']).label} → {Freeze(now['freeze']).label}")
        self.elsewhere.append(f"{place}: {', '.join(parts)}.")
