"""A second click makes the browser drop the first answer, and send the form again as it was."""

import re
from copy import deepcopy

import pytest
from django.contrib.sessions.models import Session
from django.core import mail
from django.test import Client

from games.models import Play
from players.accounts.reset import one_time_path
from players.identity import GUEST_KEY
from players.mail import sending
from players.models import Player
from sectors.models import Post
from sectors.tests.wins import AT_PAR
from tests.cast import PASSWORD, together

pytestmark = pytest.mark.django_db(transaction=True)

NEW = "quite another password"
SIGN_UP = {"username": "new", "password1": PASSWORD, "password2": PASSWORD}
CHANGE = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}


def browser(cookies=None):
    client = Client(enforce_csrf_checks=True)
    if cookies:
        client.cookies = deepcopy(cookies)
    return client


def filled(client, path, fields):
    page = client.get(path).text
    return {"csrfmiddlewaretoken": re.search(r'token" value="(\w+)"', page)[1], **fields}


def logged_in(player):
    client = browser()
    client.force_login(player, "django.contrib.auth.backends.ModelBackend")
    return client


def click_twice(client, path, fields, how):
    """The second answer, and the browser as that leaves it."""
    form = filled(client, path, fields)
    first, second = browser(client.cookies), browser(client.cookies)
    if how == "at once":
        answers = together([lambda each=each: each.post(path, form) for each in (first, second)])
    else:
        answers = [first.post(path, form)]
        second = first if how == "with the new cookies" else second
        answers.append(second.post(path, form))
    assert [answer.status_code for answer in answers] == [302, 302]
    assert answers[0].url == answers[1].url
    return second.get(answers[1].url), second


@pytest.fixture(params=["one after the other", "with the new cookies", "at once"])
def how(request):
    return request.param


def test_a_newcomer_ends_up_logged_in_with_their_win(how, sectors):
    guest = browser()
    guest.post("/games/1/moves/?cells=4", filled(guest, "/games/1/play/", {"move": AT_PAR[1]}))
    page, client = click_twice(guest, "/accounts/signup/", SIGN_UP, how)
    assert "Your win of deal 1 is posted" in page.text
    assert client.get("/me/").url == "/players/new/"
    assert Post.objects.get().player == Player.objects.get()


def test_logging_in(how, player):
    fields = {"username": "ada", "password": PASSWORD}
    _, client = click_twice(browser(), "/accounts/login/", fields, how)
    assert client.get("/me/").url == "/players/ada/"


def test_a_new_password_leaves_them_logged_in(how, player):
    page, _ = click_twice(logged_in(player), "/accounts/password/", CHANGE, how)
    assert "Your password is changed" in page.text
    assert Player.objects.get().check_password(NEW)


def test_deleting_the_account(how, player):
    page, _ = click_twice(logged_in(player), "/accounts/delete/", {"password": PASSWORD}, how)
    assert "Your account is deleted" in page.text


def test_a_reset_sends_one_message_and_its_link_works(how, player, settings):
    settings.EMAIL_HOST = "localhost"
    Player.objects.update(email="ada@example.org")
    click_twice(browser(), "/accounts/reset/", {"email": "ada@example.org"}, how)
    sending.send_due()
    assert len(mail.outbox) == 1
    client = browser()
    path = client.get(one_time_path(Player.objects.get())).url
    page, _ = click_twice(client, path, CHANGE, how)
    assert "Your new password is set" in page.text


def test_another_browser_is_not_given_the_answer():
    client, stranger = browser(), browser()
    form = filled(client, "/accounts/signup/", SIGN_UP)
    stranger.get("/accounts/signup/")
    client.post("/accounts/signup/", form)
    assert stranger.post("/accounts/signup/", form).status_code == 403
    assert "sessionid" not in stranger.cookies


def test_the_answer_is_kept_only_for_a_moment(clock):
    client = browser()
    form = filled(client, "/accounts/signup/", SIGN_UP)
    browser(client.cookies).post("/accounts/signup/", form)
    clock.wait(31)
    assert "That name is taken" in client.post("/accounts/signup/", form).text


def test_changing_back_is_not_a_repeat(player):
    client = logged_in(player)
    form = filled(client, "/accounts/email/", {"password": PASSWORD})
    for email in ("a@example.org", "b@example.org", "a@example.org"):
        client.post("/accounts/email/", {**form, "email": email})
        assert Player.objects.get().email == email


def post_twice(path, form, cookies, at_once):
    """The two copies of the browser, each as its own answer leaves it."""
    copies = browser(cookies), browser(cookies)
    clicks = [lambda each=each: each.post(path, form) for each in copies]
    answers = together(clicks) if at_once else [click() for click in clicks]
    assert [answer.status_code for answer in answers] == [302, 302]
    return copies


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize(
    ("page", "path", "fields"),
    [
        ("/streaks/", "/streaks/8x4/play/", {}),
        ("/play/?deal=1", "/play/moves/?deal=1", {"move": "6a"}),
    ],
    ids=["a streak game", "a first move"],
)
def test_a_visitor_who_double_clicks_becomes_one_guest(page, path, fields, at_once):
    visitor = browser()
    form = filled(visitor, page, fields)
    assert not Session.objects.exists()
    copies = post_twice(path, form, visitor.cookies, at_once)
    assert {each.session[GUEST_KEY] for each in copies} == {Play.objects.get().guest}


@pytest.mark.parametrize("knows", ["the cookie", "the form, too late", "a bare token"])
def test_nobody_else_becomes_that_guest(knows, clock):
    visitor = browser()
    form = filled(visitor, "/play/?deal=1", {"move": "6a"})
    other, their_form = browser(visitor.cookies), form
    if knows == "the cookie":
        their_form = filled(other, "/play/?deal=1", {"move": "6a"})
    elif knows == "a bare token":
        form["csrfmiddlewaretoken"] = visitor.cookies["csrftoken"].value
    visitor.post("/play/moves/?deal=1", form)
    clock.wait(31 if knows == "the form, too late" else 0)
    other.post("/play/moves/?deal=1", their_form)
    assert other.session[GUEST_KEY] != visitor.session[GUEST_KEY]
