"""Everything kept about a player, as one JSON document that is never all in memory."""

import json
from collections.abc import Iterator
from datetime import UTC
from itertools import islice
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.utils import timezone, translation

from players.hooks import account_hooks
from players.models import Player

ROWS_AT_A_TIME = 200


def stream(player: Player) -> Iterator[str]:
    """In English and UTC, since programs read it. Neither stays in force between two pieces."""
    pieces = _pieces(player)
    while True:
        with translation.override(settings.LANGUAGE_CODE), timezone.override(UTC):
            piece = next(pieces, None)
        if piece is None:
            return
        yield piece


def _pieces(player: Player) -> Iterator[str]:
    """A section that is a queryset or an iterator becomes a list, with a row on each line."""
    yield f'{{"exported_at": {_encode(timezone.now())}'
    for hooks in account_hooks:
        for name, section in hooks.export(player).items():
            yield f",\n{_encode(name)}: "
            if isinstance(section, QuerySet):
                yield from _as_list(section.iterator(ROWS_AT_A_TIME))
            elif isinstance(section, Iterator):
                yield from _as_list(section)
            else:
                yield _encode(section)
    yield "}\n"


def _as_list(rows: Iterator[Any]) -> Iterator[str]:
    yield "["
    separator = ""
    while chunk := list(islice(rows, ROWS_AT_A_TIME)):
        yield separator + ",".join(f"\n {_encode(row)}" for row in chunk)
        separator = ","
    yield "]"


def _encode(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder)
