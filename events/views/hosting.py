"""What a host does."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from common import throttle
from common.pages import page_of, posted, require_get_or_post
from events import selectors
from events.forms import EventForm
from events.models import Event
from events.services import hosting
from events.services.errors import Refused
from events.views.access import event_or_404
from players.identity import player_of
from players.models import Player


@require_get_or_post
@login_required
def new(request: HttpRequest) -> HttpResponse:
    form = EventForm(player_of(request), posted(request))
    form.initial["audience"] = request.GET.get("audience", "")
    return _save(request, form, None)


@require_get_or_post
@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    event = _hosted(request, pk)
    try:
        hosting.check_upcoming(event)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(event)
    return _save(request, EventForm(player_of(request), posted(request), event), event)


@require_POST
@login_required
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    event = _hosted(request, pk)
    try:
        hosting.cancel(event)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(event)


@require_safe
@login_required
def players(request: HttpRequest, pk: int) -> HttpResponse:
    event = _hosted(request, pk)
    page = page_of(request, selectors.entrants(event).select_related("player"))
    return render(request, "events/players.html", {"event": event, "page": page})


@require_POST
@login_required
def remove(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    event, player = _hosted(request, pk), get_object_or_404(Player.objects.named(name))
    try:
        if entry := event.entries.filter(player=player).first():
            hosting.remove(event, entry)
        messages.success(request, _("{name} is out of the event.").format(name=player))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("event-players", pk)


def _hosted(request: HttpRequest, pk: int) -> Event:
    event = event_or_404(request, pk)
    if not selectors.may_manage(event, player_of(request)):
        raise PermissionDenied(_("Only the event's host can do that."))
    return event


def _save(request: HttpRequest, form: EventForm, event: Event | None) -> HttpResponse:
    context = {"form": form, "event": event}
    if form.is_valid():
        host, wanted = player_of(request), form.event()
        try:
            if event is None and (earlier := hosting.made_already(host, wanted)):
                return redirect(earlier)
            throttle.check(request, "event")
            if event is None:
                return redirect(hosting.create(host, wanted, form.cleaned_data["audience"]))
            hosting.change(event, wanted)
            return redirect(event)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        except throttle.Throttled as refusal:
            form.add_error(None, str(refusal))
            return refusal.mark(render(request, "events/form.html", context))
    return render(request, "events/form.html", context)
