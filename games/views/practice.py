"""The practice page: any deal in any variant, played for nothing."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from common.pages import require_get_or_post
from games import modes, selectors
from games.board import throttling
from games.board.context import board_context
from games.board.refusals import explain_not_found
from games.board.replay import asked_level, practice_url
from games.board.sync import answer_attempt_moves
from games.lines import opening
from games.lines.positions import as_turns
from games.models import Origin, Play
from games.practice import Practice
from games.rules import levels, winnable
from games.rules.deals import (
    CELL_COUNTS,
    CLASSIC,
    COLUMN_COUNTS,
    MAX_DEAL,
    Deck,
    Variant,
    read_deck,
)
from games.rules.errors import SolutionError
from games.rules.turns import flatten, read_turns
from games.services import attempts, plays
from players.identity import known_owner

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Until they have won so many games, a player who asks for no level gets easy deals.
NEWCOMER_WINS = 3
CHAMPIONSHIP_DEALS = range(1, winnable.RANDOM_DEALS.start)
_GROUPING = re.compile(r",|[.\s](?=\d{3}\b)")


class _Number(forms.IntegerField):
    def __init__(self, allowed: range, rule: "StrOrPromise") -> None:
        errors = dict.fromkeys(("invalid", "min_value", "max_value"), rule)
        super().__init__(
            required=False, min_value=allowed[0], max_value=allowed[-1], error_messages=errors
        )

    def to_python(self, value: str | None) -> int | None:
        """People write `#617`, `11,982`, `11.982` and `11 982`."""
        return super().to_python(value and _GROUPING.sub("", value.strip().lstrip("#")))


def _deal_rule() -> str:
    return SolutionError(code="no_such_deal", limit=MAX_DEAL).sentence(_)


class ChoiceForm(forms.Form):
    deal = _Number(range(1, MAX_DEAL + 1), lazy(_deal_rule, str)())
    game = _Number(range(1, 2**63), gettext_lazy("That isn't the number of a game."))
    columns = _Number(COLUMN_COUNTS, gettext_lazy("A game has 4 to 10 columns."))
    cells = _Number(CELL_COUNTS, gettext_lazy("A game has 1 to 10 free cells."))
    level = _Number(levels.LEVELS, gettext_lazy("Levels go from 1 to 5."))
    layout = forms.CharField(required=False)

    def clean_layout(self) -> Deck | None:
        try:
            return read_deck(text[:105].upper()) if (text := self.cleaned_data["layout"]) else None
        except ValueError:
            reason = _("That link doesn't hold each card once. It may have been cut short.")
            raise forms.ValidationError(reason) from None

    def variant(self, usual: Variant = CLASSIC) -> Variant:
        chosen = self.cleaned_data
        return Variant(chosen.get("columns") or usual.columns, chosen.get("cells") or usual.cells)


@dataclass(frozen=True)
class _Choice:
    game: Play
    url: str

    @property
    def query(self) -> str:
        return self.url.partition("?")[2]


@never_cache
@require_get_or_post
def page(request: HttpRequest) -> HttpResponse:
    form = ChoiceForm(request.GET)
    if not form.is_valid():
        return _chooser_with_errors(
            request, form, [error for each in form.errors.values() for error in each]
        )
    choice = _choice(form)
    if choice is None:
        return redirect(_default_game_url(request, form))
    if request.method == "POST":
        return _practise_from(request, form, choice)
    return render(request, "games/practice.html", _page_context(request, choice))


def random_deal(request: HttpRequest) -> _Choice:
    deal, _variant = _random_deal(request, CLASSIC)
    game = plays.dealt(Practice.kind, CLASSIC, deal=deal)
    return _Choice(game, practice_url(CLASSIC, deal=deal))


def random_deal_context(request: HttpRequest) -> dict[str, Any]:
    """The practice page's context for a new classic deal. The home page shows its board."""
    return _page_context(request, random_deal(request))


def _page_context(request: HttpRequest, choice: _Choice) -> dict[str, Any]:
    play, after = attempts.shown(request, choice.game)
    level = asked_level(request)
    query = f"{choice.query}&after={after}" + (f"&level={level}" if level else "")
    wins = attempts.attempts_at(play, known_owner(request)).filter(status=Play.Status.WON)
    best = wins.exclude(origin=Origin.COPIED).order_by("score_cells", "score_moves", "pk").first()
    record = modes.record_to_beat(play)
    context = board_context(
        request,
        play,
        moves_url=f"{reverse('practice-moves')}?{query}",
        page_url=f"{reverse('practice')}?{query}",
        record=record or (best.win().score if best else None),
        record_label=_("To beat") if record else _("Your best"),
    )
    context |= _chooser(play.variant) | {
        "play": play,
        "practice_query": query,
        "best": best,
        "share_url": request.build_absolute_uri(choice.url),
        "new_deal_url": practice_url(play.variant),
        "level": level,
        "in_championship": play.deal in CHAMPIONSHIP_DEALS and play.columns == CLASSIC.columns,
    }
    return context


@require_POST
@explain_not_found
def moves(request: HttpRequest) -> HttpResponse:
    return answer_attempt_moves(request, game_named(request.GET))


def moves_url(play: Play) -> str:
    """Where a form that names this saved practice game can send its moves."""
    query = practice_url(play.variant, deal=play.deal, layout=play.layout).partition("?")[2]
    return f"{reverse('practice-moves')}?{query}"


def requested_play(request: HttpRequest) -> Play:
    """The saved game that a practice page's `practice_query` names."""
    return attempts.played(request, game_named(request.GET))


def game_named(fields: QueryDict) -> Play:
    """The unsaved game that the fields of a `ChoiceForm` name."""
    form = ChoiceForm(fields)
    choice = _choice(form) if form.is_valid() else None
    if choice is None:
        raise Http404(_("There is no such game."))
    return choice.game


def _choice(form: ChoiceForm) -> _Choice | None:
    if deal := form.cleaned_data["deal"]:
        game = plays.dealt(Practice.kind, form.variant(), deal=deal)
        return _Choice(game, practice_url(game.variant, deal=deal))
    if deck := form.cleaned_data["layout"]:
        game = plays.dealt(Practice.kind, form.variant(), deck=deck)
        return _Choice(game, practice_url(game.variant, layout=game.layout))
    if not form.cleaned_data["game"]:
        return None
    source = get_object_or_404(Play, pk=form.cleaned_data["game"], deal=None)
    if not selectors.may_practise(source):
        raise Http404(_("That deal can be practised once it is over for everyone."))
    variant = form.variant(source.variant)
    game = plays.dealt(Practice.kind, variant, deck=source.deck)
    return _Choice(game, practice_url(variant, game=source.pk))


def _default_game_url(request: HttpRequest, form: ChoiceForm) -> str:
    """A bare `/play/` goes back to the last practice game, if that is unfinished."""
    if not request.GET:
        last = plays.owned_by(known_owner(request)).filter(kind=Practice.kind).last()
        if last and last.is_open:
            return practice_url(last.variant, deal=last.deal, layout=last.layout)
    level = form.cleaned_data["level"]
    deal, variant = _random_deal(request, form.variant(), level)
    if level and not levels.has_levels(form.variant()):
        note = _("Too few deals can be won at {variant} for it to have levels.")
        messages.info(request, note.format(variant=form.variant()))
        level = None
    if variant != form.variant():
        note = _("We know of no deal that can be won at {asked}, so this one is {variant}.")
        messages.info(request, note.format(asked=form.variant(), variant=variant))
    return practice_url(variant, deal=deal, level=level)


def _random_deal(
    request: HttpRequest, variant: Variant, level: int | None = None
) -> tuple[int, Variant]:
    if levels.has_levels(variant):
        wins = plays.owned_by(known_owner(request)).filter(status=Play.Status.WON)
        if level or wins[:NEWCOMER_WINS].count() < NEWCOMER_WINS:
            return levels.random_deal(variant, level or levels.LEVELS[0]), variant
    return winnable.random_deal(variant)


def _practise_from(request: HttpRequest, form: ChoiceForm, choice: _Choice) -> HttpResponse:
    """Bare moves are copied, unless they are the legal part of a paste or the tree has them."""
    game = choice.game
    origin = Origin.PASTED if request.POST.get("pasted") == "true" else Origin.COPIED
    try:
        line = throttling.judged(request, game, read_turns(request.POST.get("moves", "")))
        line = plays.line_of(game, as_turns(game.start_position, flatten(line.turns)))
        opening.open_line(request, game, line, origin=origin)
    except (SolutionError, opening.RefusedError) as error:
        reason = error.sentence(_) if isinstance(error, SolutionError) else str(error)
        return _chooser_with_errors(request, form, [reason])
    return redirect(choice.url)


def _chooser_with_errors(
    request: HttpRequest, form: ChoiceForm, errors: list[object]
) -> HttpResponse:
    context = _chooser(form.variant()) | {"errors": errors, "typed": request.GET.get("deal", "")}
    return render(request, "games/choose.html", context, status=400)


def _chooser(variant: Variant) -> dict[str, object]:
    return {
        "variant": variant,
        "column_counts": COLUMN_COUNTS,
        "cell_counts": CELL_COUNTS,
        "levels": levels.LEVELS,
    }
