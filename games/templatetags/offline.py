"""What a device needs to know of a game, besides its board, in order to resume it offline."""

import json
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from common.formatting import score_words
from games.practice import Practice

register = template.Library()


@register.simple_tag
def offline_details(board: dict[str, Any]) -> SafeString:
    """An attribute for the board's element, which static/js/app/app.js reads."""
    play, record = board["play"], ""
    if board.get("is_position") or not (board["moves_url"] and play.mode.playable_offline):
        return SafeString()
    if board["record"]:
        label, score = board["record_label"], score_words(*board["record"])
        record = _("{label}: {score}").format(label=label, score=score)
    details = {
        "title": play.title,
        "mode": str(play.mode.label),
        "record": record,
        "pageUrl": board["page_url"],
        "canBeDealt": bool(play.deal) and play.kind == Practice.kind,
    }
    return format_html('data-offline="{}"', json.dumps(details, separators=(",", ":")))
