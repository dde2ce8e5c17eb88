"""How club ratings, seats and clocks appear, and the club's parts of other apps' pages."""

from typing import Any

from django import template
from django.db.models import Count
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.charts import line_chart
from common.formatting import grouped
from common.templatetags.site import asset
from players.models import Player
from players.templatetags.players import link
from ratings.club import arithmetic
from ratings.club import selectors as rating_selectors
from ratings.models.club import ClubChange
from tournaments import selectors
from tournaments.models import Seat, Status

register = template.Library()
CHART_POINTS = 60
STANDING_FIELDS = ("best", "won", "lost")


@register.filter
def club_title(rating: int | None) -> str:
    return _(arithmetic.title_of(rating or 0).name)


@register.filter
def club_sign(rating: int | None) -> SafeString:
    name = club_title(rating)
    # Translators: A title in the club, such as Master, as opposed to a rank in the championship.
    hint = _("Club {title}").format(title=name)
    return format_html(
        '<img class="sign" src="{}" alt="{}" title="{}">', _sign_url(rating), name, hint
    )


@register.filter
def title_with_sign(rating: int) -> SafeString:
    """The sign with the title written beside it."""
    return format_html(
        '<img class="sign" src="{}" alt="">{}', _sign_url(rating), club_title(rating)
    )


def _sign_url(rating: int | None) -> str:
    return asset(f"img/titles/{arithmetic.title_of(rating or 0).name.lower()}.svg")


@register.filter
def seat_link(seat: Seat) -> SafeString:
    if seat.player:
        return link(seat.player)
    return format_html(
        '<b class="player">{}</b> <small class="tag">{}</small>', str(seat), _("computer")
    )


@register.filter
def signed(number: int) -> str:
    if number == 0:
        return "0"
    return f"+{grouped(number)}" if number > 0 else f"−{grouped(-number)}"


@register.filter
def duration(seconds: int) -> str:
    """`10 minutes`, `4½ minutes` or `45 seconds`."""
    if seconds <= 90 or seconds % 30:
        return ngettext("{count} second", "{count} seconds", seconds).format(count=grouped(seconds))
    minutes, half = divmod(seconds, 60)
    if half:
        return ngettext("{count}½ minute", "{count}½ minutes", minutes).format(count=minutes)
    return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)


@register.filter
def round_name(players: int) -> str:
    """The name of the round that this many players start."""
    names = {2: _("Final"), 4: _("Semi-finals"), 8: _("Quarter-finals"), 16: _("Round of 16")}
    return names[players]


@register.simple_tag
def club_record(player: Player) -> dict[str, Any]:
    """One query for a player who has no rated frame, and two for one who has."""
    changes = ClubChange.objects.filter(player=player).order_by("-at", "-pk")
    standing = (f"player__club_standing__{name}" for name in STANDING_FIELDS)
    rows = list(changes.values_list("at", "rating", "change", *standing)[:CHART_POINTS])
    if not rows:
        return {}
    first_at, first_rating, first_change, *figures = rows[-1]
    history = [(first_at, first_rating - first_change), *(row[:2] for row in reversed(rows))]
    return {
        **dict(zip(STANDING_FIELDS, figures, strict=True)),
        "rating": rows[0][1],
        "chart": line_chart(history, _("Club rating")),
        "rivals": rating_selectors.head_to_head(player.pk)[:5],
    }


@register.simple_tag
def club_summary() -> dict[str, Any]:
    live = selectors.listed_tables().filter(status__in=(Status.OPEN, Status.RUNNING))
    counts = dict(live.order_by().values_list("status").annotate(Count("pk")))
    return {**counts, "leaders": rating_selectors.ranked()[:3]}
