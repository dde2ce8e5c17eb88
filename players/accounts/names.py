"""Names that nobody may sign up with, because they would mislead or collide."""

import re
import unicodedata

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
# Letters that aren't written in ASCII by just dropping an accent.
_LOWER = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "æ": "ae", "œ": "oe", "ø": "oe", "ł": "l"}
_SPELLINGS = str.maketrans(
    _LOWER | {letter.upper(): text.title() for letter, text in _LOWER.items() if letter != "ß"}
)


def is_reserved(name: str) -> bool:
    return _RESERVED.fullmatch(name) is not None


def in_ascii(name: str) -> str:
    """`Juergen` for `Jürgen`. What has no spelling in Latin letters is left out."""
    spelled = unicodedata.normalize("NFC", name).translate(_SPELLINGS).replace(" ", "_")
    return re.sub(r"[^A-Za-z0-9._-]", "", unicodedata.normalize("NFKD", spelled)).lstrip("._-")
