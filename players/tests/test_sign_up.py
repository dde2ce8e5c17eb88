import pytest
from django.test import Client

from players.accounts.forms import SignUpForm
from players.hooks import PlayersAccountHooks
from players.identity import GUEST_KEY
from players.models import Player
from tests.cast import log_in, make_player, sign_up, together

pytestmark = pytest.mark.django_db


def test_signing_up_logs_in_and_returns_to_the_page(client):
    response = sign_up(client, "Bob", "/accounts/signup/?next=/games/617/")
    assert response.url == "/games/617/"
    assert client.session["_auth_user_id"] == str(Player.objects.get(username="Bob", email="").pk)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ADA", "taken"),
        ("аda", "letters that look the same"),
        ("a", "Use 2 to 30"),
        ("x" * 31, "at most 30"),
        ("<b>x</b>", "Use 2 to 30"),
        ("=1+1", "Use 2 to 30"),
        ("a\0b", "Null characters"),
        ("Admin", "reserved"),
        ("moderator_2", "reserved"),
        ("deleted-7", "reserved"),
        ("SIM-otter", "reserved"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(client, player, name, reason):
    assert reason not in client.get("/accounts/signup/").text
    response = sign_up(client, name, email="kept@example.org")
    assert reason in response.text
    assert "kept@example.org" in response.text
    assert "<b>x" not in response.text
    assert Player.objects.count() == 1


@pytest.mark.parametrize("name", ["simon", "modest", "badminton", "guest7"])
def test_a_name_that_only_contains_a_reserved_word_is_free(client, name):
    assert sign_up(client, name).status_code == 302


@pytest.mark.parametrize(
    ("password", "reason"),
    [("short", "too short"), ("password123", "too common"), ("x" * 257, "at most 256")],
)
def test_a_bad_password_is_refused_with_the_reason(client, password, reason):
    form = sign_up(client, "bob", password=password).context["form"]
    assert reason in " ".join(form.errors["password1"])


def test_losing_a_race_for_a_name_says_that_it_is_taken(client, monkeypatch):
    save = SignUpForm.save

    def save_second(form):
        make_player("BOB")
        return save(form)

    monkeypatch.setattr(SignUpForm, "save", save_second)
    assert "That name is taken" in sign_up(client, "bob").text
    assert "_auth_user_id" not in client.session


@pytest.mark.django_db(transaction=True)
def test_one_of_several_at_once_gets_the_name():
    responses = together([lambda n=n: sign_up(Client(), n) for n in ("bob", "Bob", "BOB", "bob")])
    assert sorted(response.status_code for response in responses) == [200, 200, 200, 302]
    assert Player.objects.count() == 1


@pytest.mark.parametrize("is_new", [True, False])
def test_a_guests_games_are_handed_over_once(client, player, monkeypatch, is_new):
    calls = []
    monkeypatch.setattr(
        PlayersAccountHooks, "logged_in", lambda _, request, *given: calls.append(given)
    )
    session = client.session
    session[GUEST_KEY] = "f" * 32
    session.save()
    if is_new:
        sign_up(client, "bob")
    else:
        log_in(client, "ada")
    assert calls == [(Player.objects.get(username="bob" if is_new else "ada"), "f" * 32, is_new)]
    assert GUEST_KEY not in client.session
