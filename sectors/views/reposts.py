"""The pages on which a Gold player posts earlier one-cell wins again."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common import locks, pages, throttle
from players.identity import player_of
from players.models import Player
from sectors.models import Post
from sectors.selectors import outcomes, reposts
from sectors.services import posting
from sectors.services.reposts import repost

MAX_PER_CLICK = 20


@login_required
@require_POST
def post_again(request: HttpRequest, post_id: int) -> HttpResponse:
    player = player_of(request)
    original = get_object_or_404(player.posts, pk=post_id)
    try:
        return redirect(_post(request, player, original))
    except posting.RefusedError as error:
        messages.error(request, str(error))
        return redirect(original)


@login_required
@pages.require_get_or_post
def post_all_again(request: HttpRequest) -> HttpResponse:
    """The form names its wins, so a second click doesn't go on to the next ones.

    The page that follows names them too, and reads what became of each from the ledger.
    """
    player = player_of(request)
    if request.method == "POST":
        batch = _named(player, request.POST) or _ready(player)[:MAX_PER_CLICK]
        _post_each(request, player, batch)
        return redirect(reverse("post_all_again", query={"win": [post.pk for post in batch]}))
    ready = _ready(player)
    page = pages.page_of(request, reposts.candidates(player))
    context = {
        "results": _results(player, _named(player, request.GET)),
        "ready_count": len(ready),
        "batch": ready[:MAX_PER_CLICK],
        "limit": MAX_PER_CLICK,
        "page": page,
        "wins": [(post, reposts.refusal(player, post)) for post in page.rows],
    }
    return render(request, "sectors/post_again.html", context)


def _ready(player: Player) -> list[Post]:
    return [post for post in reposts.candidates(player) if not reposts.refusal(player, post)]


def _named(player: Player, fields: QueryDict) -> list[Post]:
    ids = [pages.whole_number(each, 1, pages.LAST_ID) for each in fields.getlist("win")]
    if None in ids or len(ids) > MAX_PER_CLICK:
        reason = _("Name at most {limit} wins, each by the number of its post.")
        raise BadRequest(reason.format(limit=MAX_PER_CLICK))
    wins = player.posts.filter(pk__in=ids, cells=2, cells_used=1)
    return list(wins.order_by("game", "moves", "pk"))


def _post(request: HttpRequest, player: Player, original: Post) -> Post:
    """Only a new post counts against the throttle, so a second click isn't refused."""
    if done := reposts.in_full(player, [original]).get(original.pk):
        return done
    throttle.check(request, "post")
    return repost(player, original)


def _post_each(request: HttpRequest, player: Player, batch: list[Post]) -> None:
    for original in batch:
        try:
            _post(request, player, original)
        except posting.RefusedError:
            continue  # The next page gives the reason.
        except throttle.Throttled as wait:
            messages.error(request, str(wait))
            return
        locks.pause_for_other_writers()


def _results(player: Player, originals: list[Post]) -> list[tuple[Post, Post | None, str]]:
    """Each original, its post with 1 cell if there is one, and what that earned or why not."""
    posted = reposts.in_full(player, originals)
    left = reposts.candidates(player).filter(pk__in=[post.pk for post in originals])
    reasons = {
        post.pk: reposts.refusal(player, post) or _("It can still be posted.") for post in left
    }
    return [
        (original, post, outcomes.of(post).verdict)
        if (post := posted.get(original.pk))
        else (original, None, reasons.get(original.pk, _("A moderator has voided this win.")))
        for original in originals
    ]
