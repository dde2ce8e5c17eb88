import pytest

from community import text


@pytest.mark.parametrize(
    "written",
    [
        "try 3a 4b 57 6h 2c",
        "3a4b576h2c",
        "3A, 4B, 57, 6H, 2C.",
        "3-a 4-b 5-7 6-h 2-c",
        "1. 3a 2. 4b 3. 57 4. 6h 5. 2c",
        "3a\n4b\n57v2\n6h\n2c",
        "３ａ 4b 5\u200b7 6h 2c",
        "3a then 4b then 57, 6h and 2c",
        "5H to 6S, 4C to 5H, QD to cell, 2S to home, JC on QH",
        "Move 5H to 6S, then move 4C to 5H, put the 3D on the 4C, 9S to a cell, then move AH home",
        "3→a 4→b 5→7 6→h 2→c",
    ],
)
def test_five_moves_in_a_row_are_found_however_they_are_written(written):
    assert text.has_list_of_moves(written)


@pytest.mark.parametrize(
    "written",
    [
        "3a 4b 57 6h is how I begin, and later 2c",
        "I had 84 moves in 2026, and 79 on #11982",
        "A bad deal: ah, be careful. Add a cell and beg.",
        "#12 #34 #56 #78 #21 are all easy",
        "See https://example.org/1234567812345678",
        "The low cards 2C 3D 4C 2D 3C are buried",
        "The QH, KD and JS are in the way",
    ],
)
def test_talk_is_not_taken_for_a_list_of_moves(written):
    assert not text.has_list_of_moves(written)


def test_text_stays_text_around_its_links_and_cards():
    html = text.as_html(
        '<b>@Ada.</b> @nobody #617 &#39; 10♦ https://x.example/?a="b", a@ada', ["ada"]
    )
    assert html.startswith('&lt;b&gt;<a href="/players/Ada/">@Ada</a>.&lt;/b&gt; @nobody ')
    assert '<a href="/games/617/">#617</a> &amp;#39; ' in html
    assert 'aria-label="10 of diamonds"' in html
    assert html.endswith(">https://x.example/?a=</a>&quot;b&quot;, a@ada")


@pytest.mark.parametrize(
    ("written", "is_link"),
    [
        ("HTTP://a", True),
        ("go to spam.com now", True),
        ("ｗｗｗ.x", True),
        ("Good game.Me too, e.g. 3.5", False),
    ],
)
def test_what_counts_as_a_link(written, is_link):
    assert bool(text.first_link(written)) == is_link
