"""What players see of moderation: the rules, and the form for a report."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common import throttle
from common.pages import posted, require_get_or_post
from community.models import Role
from community.views.access import team_or_404
from community.views.comment import readable
from events.views.access import event_or_404
from games.models import Play
from games.selectors import known_to_others, may_see_moves
from moderation.forms import ReportForm
from moderation.models import Case
from moderation.services import audit, cases
from players.identity import player_of
from players.models import Player
from sectors.models import Post


@require_safe
def fair_play(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/fair_play.html")


@require_get_or_post
@login_required
def report_player(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name), deleted_at=None)
    return _report(request, player, None, player.get_absolute_url())


@require_get_or_post
@login_required
def report_post(request: HttpRequest, pk: int) -> HttpResponse:
    post = get_object_or_404(Post.objects.select_related("player"), pk=pk)
    return _report(request, post.player, post, post.get_absolute_url(), post=post)


@require_get_or_post
@login_required
def report_game(request: HttpRequest, pk: int) -> HttpResponse:
    """Every win is listed in its player's history, so it can be reported even while private."""
    play = get_object_or_404(
        known_to_others().select_related("player"), pk=pk, status=Play.Status.WON
    )
    player, result = play.player, play.mode.result_of(play)
    if not player or not result or (player.deleted_at and not play.mode.outlives_account):
        raise Http404(_("This game has no result to report."))
    history = reverse("player-games", args=[player.username])
    back = play.get_absolute_url() if may_see_moves(player_of(request), play) else history
    return _report(request, player, result, back, play=play)


@require_get_or_post
@login_required
def report_comment(request: HttpRequest, pk: int) -> HttpResponse:
    comment, thread = readable(request, pk)
    words = cases.Words(audit.name_of(comment), comment.text)
    return _report(request, comment.author, None, thread.page_url if thread else "home", words)


@require_get_or_post
@login_required
def report_team(request: HttpRequest, pk: int) -> HttpResponse:
    team, _role = team_or_404(request, pk)
    words = cases.Words(audit.name_of(team), f"{team.name}\n{team.description}")
    owner = get_object_or_404(team.memberships, role=Role.OWNER).player
    return _report(request, owner, None, team.get_absolute_url(), words)


@require_get_or_post
@login_required
def report_event(request: HttpRequest, pk: int) -> HttpResponse:
    event = event_or_404(request, pk)
    if event.host is None:
        raise Http404(_("This is one of the site's own events."))
    words = cases.Words(audit.name_of(event), event.name)
    return _report(request, event.host, None, event.get_absolute_url(), words)


def _report(
    request: HttpRequest,
    player: Player,
    result: Model | None,
    back: str,
    words: cases.Words = cases.NO_WORDS,
    **shown: Model,
) -> HttpResponse:
    reporter = player_of(request)
    if reporter == player:
        raise PermissionDenied(_("You can’t report yourself."))
    form = ReportForm(posted(request), initial={"kind": words.subject and Case.Complaint.OFFENSIVE})
    if words.subject:  # The words speak for themselves.
        form.fields["details"].required, form.fields["details"].help_text = False, ""
    context = {"form": form, "player": player, "back": back, "quoted": words.quoted, **shown}
    if form.is_valid():
        case = cases.open_report(reporter, player, result, form.cleaned_data["kind"], words)
        if not case:
            try:
                throttle.check(request, "report")
            except throttle.Throttled as refusal:
                form.add_error(None, str(refusal))
                return refusal.mark(render(request, "moderation/report.html", context))
            case = cases.report(reporter, player, result, **form.cleaned_data, words=words)
        # The same words sent again, as by a double click, get the same answer.
        if case.details == form.cleaned_data["details"]:
            messages.success(request, _("Thank you. A moderator will look, and you will be told."))
            return redirect(back)
        form.add_error(None, _("You have reported this already, and a moderator has yet to look."))
    return render(request, "moderation/report.html", context)
