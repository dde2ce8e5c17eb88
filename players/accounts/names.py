"""Names that nobody may sign up with, because they would mislead or collide."""

import re

DELETED_PREFIX = "deleted-"

_RESERVED = re.compile(
    r"""
    (admin|administrator|moderator)s?[._\d-]*
    | (sim|deleted)[._-].*
    | anonymous | deleted | freecell | guest | mod | nobody | none | null | official | root
    | simulated | staff | support | system | you
    """,
    re.VERBOSE | re.IGNORECASE,
)


def is_reserved(name: str) -> bool:
    return _RESERVED.fullmatch(name) is not None
