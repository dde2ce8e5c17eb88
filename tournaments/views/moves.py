"""A racer's moves. With hundreds arriving each second, what can't have changed isn't read again."""

from datetime import datetime

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common.middleware import arrived_at
from games.board.racing import answer_race_moves
from games.board.refusals import explain_not_found
from games.models import Play
from players.cached_login import use_cached_login
from players.identity import known_owner
from players.language import reads_no_account
from tournaments.models import Frame
from tournaments.services import deadlines


@reads_no_account
@require_POST
@explain_not_found
def moves(request: HttpRequest, play_id: int) -> HttpResponse:
    use_cached_login(request)
    table_id, deadline = _table_and_deadline(play_id)
    is_late = deadline is not None and deadline <= arrived_at(request)
    if is_late:
        deadlines.enforce(table_id)
    return answer_race_moves(request, play_id, is_late=is_late)


def _table_and_deadline(play_id: int) -> tuple[int, datetime | None]:
    """Cached, since a race's deadline is fixed. If it ends early, the game itself is closed."""
    key = f"club-race:{play_id}"
    race: tuple[int, datetime | None] | None = cache.get(key)
    if race is None:
        race = Frame.objects.filter(racers__play=play_id).values_list("table", "deadline").first()
        if race is None:
            raise Http404(_("That isn't a club game."))
        cache.set(key, race)
    return race


@require_safe
@never_cache
def verdict(request: HttpRequest, play_id: int) -> HttpResponse:
    """A board that was told that its frame is being decided asks this until it has been."""
    play = get_object_or_404(Play, pk=play_id, racer__isnull=False)
    if not play.belongs_to(known_owner(request)):
        raise Http404(_("That isn't your game."))
    return HttpResponse(play.mode.result_html(request, play))
