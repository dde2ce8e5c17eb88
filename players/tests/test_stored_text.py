"""What the first release stored as English text is shown in the reader's language."""

import sqlite3
import tarfile
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from django.utils import timezone, translation

from players import stored_text
from players.accounts import export
from players.models import Notification, Player
from players.templatetags.players import worded
from sectors.selectors import admission

RELEASE = Path(__file__).parents[2] / "tests/releases/1/stored.tar.xz"
WHY = " The reason: It breaks the first rule."
# Sentences that the release could store, of which its recording has none.
UNRECORDED = [
    "You have lost the lead in sector 3.",
    "You have lost the lieutenant's place in group 21.",
    "You have lost the lieutenant's place in sector 3.",
    "Your club rating is 1,501, and your title is Expert.",
    f"A moderator has granted you Gold, until the end of 05 March 2027.{WHY}",
    f"A moderator has reset your best rank to Beginner. Reach Advanced to earn Gold again.{WHY}",
    *(
        f"Sector 2 is now for {ranks}, so you can’t post there. You keep what you hold.{WHY}"
        for ranks in ("every rank", "Expert and up", "Beginner to Advanced")
    ),
    "A moderator’s ruling on someone else’s result changed yours: points 1,024 → 512, "
    "wins with at most 2 5 → 4, rating 1,000 → 512, rank Advanced → Intermediate, "
    "position group lead → no position.",
]


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    path = tmp_path_factory.mktemp("release") / "site.sqlite3"
    with tarfile.open(RELEASE) as archive:
        member = next(each for each in archive if each.name.endswith("data/site.sqlite3"))
        path.write_bytes(archive.extractfile(member).read())
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT DISTINCT text, link_text, actor_id IS NOT NULL FROM players_notification"
        recorded = database.execute(query).fetchall()
    assert len(recorded) > 40
    return [*recorded, *((text, "Fair play", False) for text in UNRECORDED)]


@contextmanager
def translated():
    """German, with a catalogue that only puts each message in brackets."""
    with translation.override("de"), patch.object(stored_text, "gettext", "[{}]".format):
        yield


def stored(text, link_text="", has_actor=False):
    actor = Player(pk=1, username="anna") if has_actor else None
    return Notification(text=text, link_text=link_text, actor=actor, url="/")


def test_in_english_each_reads_as_it_was_stored(rows):
    for text, link_text, has_actor in rows:
        notification = stored(text, link_text, has_actor)
        assert str(notification) == (f"anna {text}" if has_actor else text)
        assert notification.message.link().label == link_text


def test_in_another_language_each_goes_through_a_message(rows):
    with translated():
        for row in rows:
            notification = stored(*row)
            assert str(notification).startswith("["), row
            assert "{" not in str(notification)
            assert ("anna" in str(notification)) == bool(row[2])
            assert notification.message.link().label.startswith("["), row


def test_numbers_and_times_are_the_readers():
    with translated(), timezone.override("Europe/Berlin"):
        assert "1.501" in str(stored("Your club rating is 1,501, and your title is Expert."))
        suspended = str(stored("A moderator has suspended you until 30 December 2026, 06:00 UTC."))
    assert "Dezember 2026" in suspended
    assert "07:00" in suspended


def test_a_reason_stays_as_it_was_typed_and_is_escaped():
    with translated():
        html = worded(stored("A moderator has banned you. The reason: <b> {actor} The reason: x"))
    assert html == "[A moderator has banned you.] [The reason: &lt;b&gt; {actor} The reason: x]"


@pytest.mark.parametrize(
    "text",
    [
        "Something {else} happened. The reason: none.",
        "You have reached the rank of Wizard.",
        "A moderator has suspended you until further notice.",
        "A moderator’s ruling on someone else’s result changed yours: luck 1 → 2.",
    ],
)
def test_an_unknown_text_is_shown_as_it_was_stored(text):
    with translated():
        notification = stored(text, "Look")
        assert (str(notification), notification.message.link().label) == (text, "Look")


@pytest.mark.parametrize(
    "text",
    [
        "Sector 9 isn't open yet, so game 801 can't be taken.",
        "You are suspended until 02 January 2027, 03:04 UTC.",
        "Sector 3 is for Advanced and up, and the best rank that you have held is Beginner.",
        str(admission.VOIDED),
        admission.refusal(None, 801, None),
        *filter(None, map(admission.origin_refusal, (None, *admission.Origin))),
    ],
)
def test_a_stored_refusal_is_reworded(text):
    assert admission.reworded(text) == text
    with translated():
        assert admission.reworded(text).startswith("[")


def test_the_export_stays_english(db):
    player = Player.objects.create_user("anna")
    player.notifications.create(text="You have reached the rank of Expert.")
    with translated():
        document = "".join(export.stream(player))
    assert '"text": "You have reached the rank of Expert."' in document
    assert '"rank": "Beginner"' in document
