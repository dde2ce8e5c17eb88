import sys
from pathlib import Path

from django.core.management.base import CommandError

from games.rules.text import MAX_BYTES


def read_solution(file: str) -> bytes:
    """`-` is standard input. Of a file that is too long, enough is read to say so."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            return source.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Can't read {file}: {error.strerror}.") from None
