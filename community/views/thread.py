"""A thread of comments: the component that any page can show, and its own page."""

import zlib
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from common import throttle
from common.live import parts
from common.pages import LAST_ID, require_get_or_post, text_response, wants_partial, whole_number
from community import text as words
from community import threads
from community.forms import CommentForm
from community.selectors import comments as selectors
from community.services import comments as services
from community.services.errors import Refused
from community.threads import Thread
from players.identity import player_of, viewer_of
from players.mail.outbox import site_url

ON_A_PAGE = 15
TEMPLATE = "community/_comments.html"


def component(request: HttpRequest, thread: Thread, before: int | None = None) -> dict[str, Any]:
    """The context of `TEMPLATE`, for a viewer who may read the thread."""
    viewer = viewer_of(request)
    context: dict[str, Any] = {"thread": thread, "user": request.user, "before": before}
    if thread.can_be_muted and viewer and viewer.muted_threads.filter(thread=thread.key).exists():
        return context | {"is_muted": True}
    comments = selectors.shown(viewer).filter(thread=thread.key)
    pinned = []
    if thread.has_pins:
        pinned = [] if before else selectors.rows(comments.filter(is_pinned=True), ON_A_PAGE)
        comments = comments.filter(is_pinned=False)
    latest = selectors.rows(comments.filter(pk__lt=before) if before else comments, ON_A_PAGE + 1)
    rows = pinned + latest[:ON_A_PAGE]
    version = zlib.crc32(repr([(row.pk, row.edited_at, row.is_pinned) for row in rows]).encode())
    part = parts.Part([threads.topic_of(thread.key)], "comment-list", thread.url, pace=0.3, poll=5)
    separator = "&" if thread.query else "?"
    return context | {
        "rows": rows,
        "version": version,
        "live": "" if before else part.attributes(request, version),
        "older": len(latest) > ON_A_PAGE and f"{thread.url}{separator}before={rows[-1].pk}",
    }


@never_cache
@require_get_or_post
def comments(request: HttpRequest, kind: str, name: object) -> HttpResponse:
    try:
        thread = _readable(request, kind, name)
    except Http404 as reason:
        if not wants_partial(request):
            raise
        return text_response(reason, 404)
    if request.method == "POST":
        return _write(request, thread)
    context = component(request, thread, whole_number(request.GET.get("before", ""), 1, LAST_ID))
    if not wants_partial(request):
        return render(request, "community/thread.html", context)
    if parts.is_unchanged(request, context.get("version")):
        return parts.unchanged()
    return render(request, f"{TEMPLATE}#list", context)


@require_POST
@login_required
def mute(request: HttpRequest, kind: str, name: object) -> HttpResponse:
    thread = _readable(request, kind, name)
    throttle.check(request, "write")
    services.set_muted(thread, player_of(request), "unmute" not in request.POST)
    if wants_partial(request):
        return render(request, TEMPLATE, component(request, thread))
    return HttpResponseRedirect(thread.page_url)


def checked_text(request: HttpRequest, thread: Thread, form: CommentForm) -> str:
    """Raises `Refused` or `Throttled`."""
    author, text = (
        player_of(request),
        words.without_site(form.cleaned_data["text"], site_url(request)),
    )
    if not services.sent_already(thread, author, text):
        services.check(thread, author, text, site_url(request))
        throttle.check(request, "new_comment" if author.is_new else "comment")
    return text


def _readable(request: HttpRequest, kind: str, name: object) -> Thread:
    if not settings.FREECELL_COMMENTS:
        raise Http404(_("Comments are turned off on this site."))
    thread = threads.KINDS[kind].find(name)
    if thread is None or not thread.may_read(viewer_of(request), request.GET.get("key", "")):
        raise Http404(_("These comments are gone, or are only for members who are logged in."))
    return thread


def _write(request: HttpRequest, thread: Thread) -> HttpResponse:
    author, form, throttled = viewer_of(request), CommentForm(request.POST), None
    if author is None:
        if wants_partial(request):
            return text_response(
                _("Your login has ended. Copy your comment, and log in again."), 403
            )
        return redirect_to_login(thread.page_url)
    if form.is_valid():
        try:
            services.write(thread, author, checked_text(request, thread, form))
        except (Refused, throttle.Throttled) as refusal:
            form.add_error("text", str(refusal))
            throttled = refusal if isinstance(refusal, throttle.Throttled) else None
    failed = {"form": form} if form.errors else {}
    if wants_partial(request):
        response = render(request, f"{TEMPLATE}#form", {"thread": thread, **failed})
        return trigger_client_event(response, "live:refresh", {"part": "comment-list"})
    if not failed:
        return HttpResponseRedirect(f"{thread.page_url}#comments")
    response = render(request, "community/thread.html", component(request, thread) | failed)
    return throttled.mark(response) if throttled else response
