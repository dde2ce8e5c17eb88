"""One comment's page, which has all that can be done with it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from common.pages import next_page, posted, require_get_or_post
from common.throttle import Throttled
from community import threads
from community.forms import CommentForm
from community.models import Comment
from community.services import comments as services
from community.services.errors import Refused
from community.threads import Thread
from community.views.thread import checked_text
from players.identity import player_of, viewer_of


def readable(request: HttpRequest, pk: int) -> tuple[Comment, Thread | None]:
    """Its author can always find it, to delete it. The thread is None if they may not read that."""
    comment, viewer = (
        Comment.objects.select_related("author").filter(pk=pk).first(),
        viewer_of(request),
    )
    if comment and settings.FREECELL_COMMENTS:
        thread = threads.by_key(comment.thread)
        if thread and not thread.may_read(viewer, request.GET.get("key", "")):
            thread = None
        is_shown = thread and comment.author.is_active and not comment.hidden_at
        if is_shown or comment.author == viewer:
            return comment, thread
    raise Http404(_("That comment has been removed, or is private. You may need to log in."))


@never_cache
@require_get_or_post
def page(request: HttpRequest, pk: int) -> HttpResponse:
    (comment, thread), viewer = readable(request, pk), viewer_of(request)
    is_own = comment.author == viewer
    form = CommentForm(posted(request), initial={"text": comment.text})
    if form.is_bound and not (is_own and thread):
        raise PermissionDenied(_("Only its author can change a comment."))
    if thread and form.is_valid():
        try:
            services.edit(thread, comment, checked_text(request, thread, form))
            return _back_to(thread)
        except (Refused, Throttled) as refusal:
            form.add_error("text", str(refusal))
    context = {
        "comment": comment,
        "thread": thread,
        "is_own": is_own,
        "form": form if is_own and thread and (comment.is_editable or form.errors) else None,
        "may_moderate": bool(thread and viewer and thread.may_moderate(viewer)),
    }
    return render(request, "community/comment.html", context)


@require_POST
@login_required
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    if Comment.objects.filter(pk=pk).exists():
        (comment, thread), player = readable(request, pk), player_of(request)
        if comment.author != player and not (thread and thread.may_moderate(player)):
            raise PermissionDenied(_("You can't delete that comment."))
        services.delete(comment)
    messages.success(request, _("The comment is deleted."))
    return redirect(next_page(request) or "home")


@require_POST
@login_required
def pin(request: HttpRequest, pk: int) -> HttpResponse:
    comment, thread = readable(request, pk)
    if not (thread and thread.may_moderate(player_of(request))):
        raise PermissionDenied(_("Only a team's leaders can pin a comment."))
    try:
        services.set_pinned(comment, "unpin" not in request.POST)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return _back_to(thread)


def _back_to(thread: Thread) -> HttpResponse:
    return HttpResponseRedirect(f"{thread.page_url}#comments")
