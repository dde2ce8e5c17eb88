from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common import locks
from events import selectors
from events.models import Deal, Event, Opening, Visibility
from events.models.event import ATTEMPT_KIND, GAME_KIND
from events.services import results
from games.models import Play
from games.modes import Mode
from games.rules.deals import Deck
from games.rules.equivalence import fingerprint
from players.models import Player


class EventGame(Mode):
    """The one game that a player has on a deal of a race, or of any event with one try."""

    kind = GAME_KIND
    label = _("Event")
    wins_have_deadline = True
    outlives_account = True
    playable_offline = False

    def is_public(self, play: Play) -> bool:
        event = _event_of(play)
        return bool(event and event.is_over and event.visibility == Visibility.PUBLIC)

    def is_shown_to(self, play: Play, player: Player) -> bool:
        event = _event_of(play)
        return bool(event and event.is_over and selectors.may_see(event, player))

    def concealed(self) -> Q:
        blind = Deal.objects.filter(
            event__in=selectors.not_over(Event.objects.filter(blind=True, closed_at=None))
        )
        return Q(layout__in=blind.values("layout"))

    def moderators_may_watch(self, play: Play) -> bool:
        """Moderators play in events too."""
        event = _event_of(play)
        return event is None or event.is_over

    def may_practise(self, play: Play) -> bool:
        event = _event_of(play)
        return event is not None and event.is_over

    def contests(self, deck: Deck, deal: int | None, columns: int) -> bool:
        return deal is None and _in_play(deck, columns).exists()

    def resume_url(self, play: Play) -> str | None:
        opening = selectors.opening_of(play)
        if opening is None or opening.deal.event.is_over or opening.entry.is_removed:
            return None
        return reverse("event-play", args=[opening.deal.event_id, opening.deal.number])

    def accepts_pasted(self, play: Play) -> bool:
        return False

    def allows_undo(self, play: Play) -> bool:
        return not Opening.objects.filter(play=play.pk, deal__event__one_try=True).exists()

    def on_win(self, play: Play) -> None:
        if opening := selectors.opening_of(play):
            results.count_games(opening)

    def result_html(self, request: HttpRequest, play: Play) -> str:
        opening = selectors.opening_of(play)
        if opening is None:
            return ""
        event = opening.deal.event
        tiles = selectors.grid(event, opening.entry)
        context = {
            "play": play,
            "event": event,
            "opening": opening,
            "is_late": bool(play.ended_at and play.ended_at >= event.ends_at),
            "next": selectors.next_to_play(tiles, opening.deal.number),
        }
        return render_to_string("events/_result.html", context, request)

    def void_effect(self, play: Play) -> str:
        event = _event_of(play)
        return f"The standings and trophies of event {event.pk} follow." if event else ""

    def on_voided(self, play_ids: Collection[int], voided: bool) -> None:
        for play in Play.objects.filter(pk__in=play_ids).order_by("player"):
            with locks.hold(locks.ACCOUNT, str(play.player_id)):
                self.on_win(play)


class EconomyAttempt(EventGame):
    """One of any number of attempts at a deal of an economy event, with the workbench."""

    kind = ATTEMPT_KIND
    label = _("Economy event")
    keeps_lines = True

    def contests(self, deck: Deck, deal: int | None, columns: int) -> bool:
        return False  # `EventGame` answers for every event.

    def opens_lines(self, game: Play) -> bool:
        deals = _in_play(game.deck, game.columns).filter(layout=game.layout)
        return any(
            (deal.event.kind, deal.event.variant) == (self.kind, game.variant)
            for deal in deals.select_related("event")
        )

    def allows_undo(self, play: Play) -> bool:
        return True


def _event_of(play: Play) -> Event | None:
    opening = selectors.opening_of(play)
    return opening.deal.event if opening else None


def _in_play(deck: Deck, columns: int) -> QuerySet[Deal]:
    deals = Deal.objects.filter(fingerprint=fingerprint(deck, columns))
    return deals.filter(event__cancelled_at=None, event__ends_at__gt=timezone.now())
