"""What a comment's text holds: mentions, deals, cards, links and lists of moves.

The text is stored as it was typed. Every pattern here takes time in proportion to its length.
"""

import re
from collections.abc import Collection, Iterator

from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.rules import cards
from games.rules.deals import MAX_DEAL
from games.rules.text import normalize
from players.models.player import NAME_LENGTH, player_url

MOVES_IN_A_ROW = 5
MOST_MENTIONS = 10

_NAME = rf"[A-Za-z0-9][A-Za-z0-9._-]{{1,{NAME_LENGTH - 1}}}"
_REPLAY = r"/(?P<page>replays|posts)/(?P<id>[0-9]{1,18})/(?:\?move=(?P<move>[0-9]{1,4}))?"
_TOKEN = re.compile(
    rf"""
    (?P<url>https?://[^\s<>"]*[^\s<>".,;:!?)'’”])
    | (?<![\w/]){_REPLAY}(?![\w/])
    | (?<![\w@])@(?P<name>{_NAME})
    | (?<![\w&])\#(?P<deal>[1-9][0-9]{{0,9}})(?!\w)
    | (?<!\w)(?P<card>(?:10|[2-9ATJQK])[CDHS♠-♧])\ufe0f?(?!\w)
    """,
    re.VERBOSE,
)
_ENDINGS = "com|net|org|info|biz|io|co|ru|cn|xyz|top|me|ly|gg"
# Not "Good game.Me too", in which a sentence starts after the full stop.
_LOOKS_LIKE_A_LINK = re.compile(
    rf"(?i:https?:|www\.|\w\.[a-z]{{2,12}}/)|\w\.(?:{_ENDINGS}|{_ENDINGS.upper()})\b"
)
_PLACE = "[0-9a-gklm]"
_TO = r"(?:\s?(?:->|[-–>→])\s?|\s(?:to|on|onto)\s)"
_CARD = r"(?:10|[2-9atjqk])[cdhs♠-♧]"
_ONE_MOVE = re.compile(rf"{_PLACE}{_TO}?[0-9a-hklm](?:v[1-9a-d])?", re.IGNORECASE)
_SPOKEN = rf"{_CARD}(?:{_TO}(?:an?\s|the\s)?(?:{_CARD}|[a-z]{{4,10}})|\shome)"
_MOVE_WORD = re.compile(
    rf"(?<!\w)(?:{_SPOKEN}|(?P<notation>(?>{_ONE_MOVE.pattern})++))(?!\w)", re.IGNORECASE
)
_BETWEEN = re.compile(r"\W*+(?:(?:[0-9]{1,3}[.)]|then|and|move|put|the)\W*+){0,4}", re.IGNORECASE)


def mentioned_names(text: str) -> list[str]:
    """In lower case. A full stop after a name may be part of it, or end the sentence."""
    names = [found["name"].lower() for found in _TOKEN.finditer(text) if found["name"]]
    first = list(dict.fromkeys(names))[:MOST_MENTIONS]
    return [*first, *(name.rstrip("._-") for name in first)]


def deals_in(text: str) -> set[int]:
    numbers = (int(found["deal"]) for found in _TOKEN.finditer(text) if found["deal"])
    return {number for number in numbers if number <= MAX_DEAL}


def replays_in(text: str) -> set[tuple[str, int]]:
    """Each as `("replays", id)` or `("posts", id)`."""
    return {(found["page"], int(found["id"])) for found in _TOKEN.finditer(text) if found["page"]}


def without_site(text: str, site_url: str) -> str:
    """A pasted address of one of our replays keeps only its path, by which it is known."""
    return re.sub(rf"{re.escape(site_url)}(?={_REPLAY})", "", text)


def first_link(text: str) -> str:
    """The first word that looks like one."""
    words = _plain(text).split()
    return next((word[:60] for word in words if _LOOKS_LIKE_A_LINK.search(word)), "")


def has_list_of_moves(text: str) -> bool:
    """Five in a row, in notation or as cards: `3a 4b`, `3a4b`, `1. 3-a 2. 4-b`, `5H to 6S, …`."""
    in_a_row, end, has_a_move = 0, 0, False
    plain = _plain(_TOKEN.sub(_only_cards, text))
    for word in _MOVE_WORD.finditer(plain):
        if not _BETWEEN.fullmatch(plain, end, word.start()):
            in_a_row, has_a_move = 0, False
        in_a_row += len(_ONE_MOVE.findall(word["notation"])) if word["notation"] else 1
        has_a_move |= word[0] not in cards.BY_SPELLING  # `2C 3D` is a list of cards.
        end = word.end()
        if in_a_row >= MOVES_IN_A_ROW and has_a_move:
            return True
    return False


def as_html(text: str, mentions: Collection[str]) -> SafeString:
    return SafeString("".join(_pieces(text, mentions)))


def _pieces(text: str, mentions: Collection[str]) -> Iterator[str]:
    end = 0
    for found in _TOKEN.finditer(text):
        yield escape(text[end : found.start()])
        yield _token(found, mentions)
        end = found.end()
    yield escape(text[end:])


def _token(found: re.Match[str], mentions: Collection[str]) -> str:
    if url := found["url"]:
        return format_html('<a href="{0}" rel="nofollow ugc noreferrer">{0}</a>', url)
    if found["page"]:
        label = gettext("Replay, move {move}") if found["move"] else gettext("Replay")
        return format_html('<a href="{}">▶ {}</a>', found[0], label.format(move=found["move"]))
    if found["card"]:
        return _card(cards.BY_SPELLING[found["card"]])
    if found["deal"] and int(found["deal"]) <= MAX_DEAL:
        return format_html('<a href="{}">{}</a>', reverse("game", args=[found["deal"]]), found[0])
    for name in (found["name"], found["name"].rstrip("._-")) if found["name"] else ():
        if name.lower() in mentions:
            rest = found["name"][len(name) :]
            return format_html('<a href="{}">@{}</a>{}', player_url(name), name, rest)
    return escape(found[0])


def _card(card: cards.Card) -> str:
    rank, suit = cards.RANKS[cards.rank(card) - 1], cards.SUITS[cards.suit(card)]
    return format_html(
        '<span class="card-name{}" role="img" aria-label="{}">{}'
        '<svg viewBox="-11 -11 22 22"><use href="{}#{}"/></svg></span>',
        " is-red" if cards.is_red(card) else "",
        cards.name(card, gettext),
        "10" if rank == "T" else rank,
        static("img/cards.svg"),
        suit,
    )


def _only_cards(found: re.Match[str]) -> str:
    """The digits of a link or of a deal's number aren't moves."""
    return found["card"] or " x "


def _plain(text: str) -> str:
    return "".join(each for each in normalize(text) if each.isprintable() or each == "\n")
