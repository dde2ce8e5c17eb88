"""The club's buttons. Each is a plain form that leads to a table, or back to say why not."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from common import throttle
from common.middleware import arrived_at
from common.pages import LAST_ID, whole_number
from players.identity import viewer_of
from players.models import Player
from tournaments.forms import LengthForm, OpenForm, PracticeForm
from tournaments.models import Racer, Table
from tournaments.services import racing, seating

Form = TypeVar("Form", bound=forms.Form)
LOBBY = "club"  # The name of its route.


def action(function: Callable[..., Table | str]) -> Callable[..., HttpResponse]:
    """Make a POST view that passes the player to the function and redirects to its result."""

    @require_POST
    @wraps(function)
    def view(request: HttpRequest, **path: Any) -> HttpResponse:
        player = viewer_of(request)
        if player is None:
            return redirect_to_login(reverse(LOBBY))
        try:
            return redirect(function(request, player, **path))
        except seating.Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(LOBBY)

    return view


def _validated(form: Form) -> Form:
    if not form.is_valid():
        raise seating.Refused(" ".join(str(errors[0]) for errors in form.errors.values()))
    return form


@action
def open_table(request: HttpRequest, player: Player) -> Table:
    form = _validated(OpenForm(request.POST))
    throttle.check(request, "table")
    return seating.open_table(player, **form.cleaned_data)


@action
def practise(request: HttpRequest, player: Player) -> Table:
    form = _validated(PracticeForm(request.POST))
    throttle.check(request, "table")
    chosen = form.cleaned_data
    return seating.open_practice(player, chosen["size"], chosen["best_of"], form.paces)


@action
def challenge(request: HttpRequest, player: Player, name: str) -> Table:
    opponent = get_object_or_404(Player.objects.named(name))
    form = _validated(LengthForm(request.POST))
    throttle.check(request, "table")
    return seating.challenge(player, opponent, form.cleaned_data["best_of"])


@action
def sit(request: HttpRequest, player: Player, table_id: int) -> Table:
    table = get_object_or_404(Table, pk=table_id)
    throttle.check(request, "table")
    leaving = whole_number(request.POST.get("leaving", ""), 1, LAST_ID)
    with suppress(seating.TableClosed):  # Its page says why.
        seating.sit(player, table_id, request.POST.get("key", ""), leaving=leaving)
    return table


@action
def start(request: HttpRequest, player: Player, table_id: int) -> Table:
    table = get_object_or_404(Table, pk=table_id)
    try:
        seating.start_early(player, table_id)
    except seating.Refused as refusal:
        messages.error(request, str(refusal))
    return table


@action
def leave(request: HttpRequest, player: Player, table_id: int) -> Table | str:
    table = get_object_or_404(Table, pk=table_id)
    seating.leave(player, table_id, arrived_at(request))
    return table if table.started_at and not table.is_practice else LOBBY


@action
def decline(request: HttpRequest, player: Player, table_id: int) -> Table:
    table = get_object_or_404(Table, pk=table_id)
    seating.decline(player, table_id)
    return table


@action
def rematch(request: HttpRequest, player: Player, table_id: int) -> Table:
    get_object_or_404(Table, pk=table_id)
    throttle.check(request, "table")
    return seating.rematch(player, table_id)


@action
def ready(request: HttpRequest, player: Player, frame_id: int) -> Table:
    racer = get_object_or_404(Racer, frame=frame_id, seat__player=player)
    racing.declare_ready(racer, arrived_at(request))
    return racer.frame.table


@action
def resign(request: HttpRequest, player: Player, frame_id: int) -> Table:
    racer = get_object_or_404(Racer, frame=frame_id, seat__player=player)
    racing.resign(racer, arrived_at(request))
    return racer.frame.table
