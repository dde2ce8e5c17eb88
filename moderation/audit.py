"""The wording of the audit log, which names people only by id."""

import re
from collections.abc import Iterable
from typing import Any

from freecell_site.support import derived
from players.models import Player

MENTION = re.compile(r"\[player ([0-9]{1,18})\]")


def mention(player_id: int | None) -> str:
    """Pages show this as the player's present name."""
    return f"[player {player_id}]" if player_id else "nobody"


def name_of(target: Any) -> str:
    return f"{target._meta.model_name} {target.pk}" if target else ""


def mentioned_in(lines: Iterable[str]) -> set[int]:
    return {int(pk) for line in lines for pk in MENTION.findall(line)}


def without_names(text: str, player_ids: Iterable[int]) -> str:
    """The log can't be edited when an account is deleted, so these players' names stay out."""
    ids = {}
    for batch in derived.batches(player_ids):
        rows = Player.objects.filter(pk__in=batch)
        for pk, *names in rows.values_list("pk", "username", "email", "former_names__name"):
            ids.update(
                {name.lower(): pk for name in names if name and name.lower() in text.lower()}
            )
    if not ids:
        return text
    choices = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    names_in_text = re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE | re.ASCII)
    return names_in_text.sub(lambda found: mention(ids[found[0].lower()]), text)
