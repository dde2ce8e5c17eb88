import html
import re

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import escape

from players.models import Player
from players.ranks import Rank
from sectors.forms import MAX_BYTES_KEPT, text_to_give_back
from sectors.models import Post, Sector
from sectors.services import drafts
from sectors.tests.wins import AT_PAR
from tests.cast import client_of, log_in, sign_up, together


def upload(text):
    return SimpleUploadedFile("1.txt", text.encode())


def boxes(response):
    found = re.findall(r"(?s)<textarea[^>]*>\n(.*?)</textarea>", response.text)
    return [html.unescape(each) for each in found]


@pytest.fixture(autouse=True)
def _logged_in(sectors, client, player):
    client.force_login(player)


def test_a_pasted_win_is_posted_once_and_says_what_it_earned(client, clock):
    forged = {"solution": AT_PAR[1], "cells": 1, "moves": 52}
    page = client.post("/games/1/post/", forged, follow=True).text
    assert "You won deal 1 with 3 cells and 85 moves." in page
    assert "earned 32 points" in page
    clock.wait(60)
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
        (1, "7a " * 180_000, "at most 512 KB"),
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
    [(b"7a 87", "7a 87</textarea>"), (b"7a " * 180_000, "at most 512 KB")],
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


@pytest.mark.parametrize("logged_in", [True, False])
@pytest.mark.parametrize("field", ["solution", "file_text", "file"])
def test_a_huge_paste_is_refused_by_its_limit_and_not_sent_back(client, field, logged_in):
    if not logged_in:
        client.logout()
    huge = "<" * 2_000_000
    response = client.post("/games/1/post/", {field: upload(huge) if field == "file" else huge})
    assert "can be at most 512 KB" in response.text
    assert len(response.content) < 20_000


def test_a_file_that_is_too_large_leaves_the_box_alone(client):
    response = client.post("/games/1/post/", {"solution": AT_PAR[1], "file": upload("x" * 530_000)})
    assert "can be at most 512 KB" in response.text
    assert boxes(response) == [AT_PAR[1]]
    assert not Post.objects.exists()


def test_an_error_page_is_given_the_text_or_the_file_within_the_limit():
    assert text_to_give_back({}, {"file": upload("7a")}) == "7a"
    assert text_to_give_back({"solution": "7a", "file_text": "8a", "use": "file_text"}, {}) == "8a"
    assert text_to_give_back({"solution": "x" * (MAX_BYTES_KEPT + 1)}, {}) == ""


def test_a_double_click_leads_to_the_same_post_without_a_remark(client):
    first = client.post("/games/1/post/", {"solution": AT_PAR[1]})
    # The first click may have promoted the player out of the sector.
    Sector.objects.filter(pk=1).update(highest_rank=Rank.INTERMEDIATE)
    Player.objects.update(best_rank=Rank.ADVANCED)
    second = client.post("/games/1/post/", {"solution": AT_PAR[1]})
    assert first.url == second.url == Post.objects.get().get_absolute_url()
    assert "already" not in client.get(second.url).text


def test_two_pastes_at_once_make_one_post(transactional_db, player):
    clients = [client_of(player), client_of(player)]
    sent = {"solution": AT_PAR[1]}
    answers = together([lambda c=c: c.post("/games/1/post/", sent, follow=True) for c in clients])
    for answer in answers:
        assert answer.redirect_chain == [(Post.objects.get().get_absolute_url(), 302)]
        assert "already" not in answer.text


def test_a_file_and_different_text_are_both_kept_until_one_is_chosen(client):
    response = client.post("/games/1/post/", {"solution": "7a 87", "file": upload(AT_PAR[1])})
    assert "The box and the file hold different text" in response.text
    both = dict(zip(("solution", "file_text"), boxes(response), strict=True))
    assert both == {"solution": "7a 87", "file_text": AT_PAR[1]}
    assert boxes(client.post("/games/1/post/", both | {"use": "solution"})) == [*both.values()]
    assert not Post.objects.exists()
    client.post("/games/1/post/", both | {"use": "file_text"})
    assert Post.objects.get().moves == 85


def test_a_file_with_the_same_text_as_the_box_is_no_conflict(client):
    sent = {"solution": f"# Mine\r\n{AT_PAR[1]}", "file": upload(f"# Mine\n{AT_PAR[1]}\n")}
    assert client.post("/games/1/post/", sent).url == Post.objects.get().get_absolute_url()


ENDINGS = {
    "expired": lambda: Session.objects.all().delete(),
    "ended elsewhere": lambda: Player.objects.update(login_epoch=5),
    "account closed": lambda: Player.objects.filter(username="ada").update(is_active=False),
}


@pytest.mark.parametrize(
    ("ending", "typed", "in_file", "name"),
    [
        ("expired", "7a </textarea>", "", "ada"),
        ("expired", "", "8a", "new"),
        ("ended elsewhere", "7a", "8a", "ada"),
        ("account closed", "7a", "", "new"),
    ],
)
def test_a_solution_waits_while_its_writer_logs_in_or_signs_up(
    client, ending, typed, in_file, name
):
    ENDINGS[ending]()
    sent = {"solution": typed} | ({"file": upload(in_file)} if in_file else {})
    asked = client.post("/games/1/post/", sent, follow=True)
    assert "Your login has ended" in asked.text
    back = asked.context["next"]
    if name == "new":
        arrival = sign_up(client, name, f"/accounts/signup/?next={back}")
    else:
        arrival = log_in(client, next=back)
    for _ in range(2):
        assert boxes(client.get(arrival.url)) == [each for each in (typed, in_file) if each]
    assert boxes(client.get("/games/2/post/")) == [""]
    assert not Post.objects.exists()
    client.post("/games/1/post/", {"solution": AT_PAR[1]})
    assert boxes(client.get("/games/1/post/")) == [""]


def test_a_solution_with_no_room_to_wait_is_given_back_and_drops_no_other(client):
    client.logout()
    for deal in range(1, drafts.MAX_DRAFTS + 2):
        response = client.post(f"/games/{deal}/post/", {"solution": f"{deal}a"})
    assert "which is the limit" in response.text
    assert boxes(response) == [f"{deal}a"]
    log_in(client)
    assert boxes(client.get("/games/1/post/")) == ["1a"]


@pytest.mark.parametrize("logged_in", [True, False])
@pytest.mark.parametrize("deal", [101, 617])
def test_there_is_no_form_where_pastes_are_refused(client, deal, logged_in):
    if not logged_in:
        client.logout()
    path = f"/games/{deal}/post/"
    response = client.get(path)
    assert (response.status_code, "<form" in response.text.split("<footer")[0]) == (200, False)
    assert ("Play it on the board" in response.text) == (deal == 101)
    for page in (f"/games/{deal}/", f"/games/{deal}/play/"):
        assert path not in client.get(page, follow=True).text
