import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import escape

from sectors.models import Post
from sectors.tests.wins import AT_PAR


@pytest.fixture(autouse=True)
def _logged_in(sectors, client, player):
    client.force_login(player)


def test_a_pasted_win_is_posted_once_and_says_what_it_earned(client):
    forged = {"solution": AT_PAR[1], "cells": 1, "moves": 52}
    page = client.post("/games/1/post/", forged, follow=True).text
    assert "You won game 1 with 3 cells and 85 moves." in page
    assert "earned 32 points" in page
    assert "already posted" in client.post("/games/1/post/", forged, follow=True).text
    assert Post.objects.get().source == "pasted"


def test_an_uploaded_file_is_read_in_its_own_encoding(client):
    client.post("/games/1/post/", {"file": SimpleUploadedFile("1.txt", AT_PAR[1].encode("utf-16"))})
    assert Post.objects.get().moves == 85


@pytest.mark.parametrize(
    ("deal", "typed", "words"),
    [
        (1, "7a 87 6a", "Move 3 (6a): cell a is full."),
        (1, "7a 87 </textarea><b>", "“</textarea><b>” is not a move."),
        (1, " ", "Paste a solution"),
        (1, "7a " * 30_000, "at most 64 KB"),
        (101, "7a 87", "doesn't accept pasted solutions"),
        (201, "7a 87", "is for Advanced and up"),
        (617, "7a 87", "Sector 7 isn't open yet"),
    ],
    ids=range(7),
)
def test_a_refusal_says_why_and_keeps_what_was_typed(client, deal, typed, words):
    response = client.post(f"/games/{deal}/post/", {"solution": typed})
    assert response.status_code == 200
    assert escape(words) in response.text
    assert f"{escape(typed)}</textarea>" in response.text
    assert not Post.objects.exists()


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"7a 87", "7a 87</textarea>"), (b"7a " * 30_000, "at most 64 KB")],
    ids=range(2),
)
def test_a_refused_file_is_put_in_the_box_or_its_limit_named(client, content, words):
    assert (
        words in client.post("/games/1/post/", {"file": SimpleUploadedFile("1.txt", content)}).text
    )


def test_too_many_posts_get_the_wait_and_keep_the_text(client, limit):
    limit("post", 1)
    client.post("/games/1/post/", {"solution": "7a"})
    response = client.post("/games/1/post/", {"solution": "7a 87"})
    assert (response.status_code, "Retry-After" in response) == (429, True)
    assert "7a 87</textarea>" in response.text
