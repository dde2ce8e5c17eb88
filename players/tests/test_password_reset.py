import re
from datetime import timedelta

import pytest

from players.accounts import reset, services
from players.mail import sending
from players.models import Player
from tests.cast import make_player

NEW = "quite another phrase"


@pytest.fixture
def member(db):
    return make_player("Zelda", email="z@example.org")


def ask(client, address):
    response = client.post("/accounts/reset/", {"email": address}, follow=True)
    sending.send_due()
    return response


def letters(mailbox):
    return [(each.recipients, each.get_content()) for each in mailbox.letters]


def use(client, link):
    """Whether the link let us set a password."""
    page = client.get(link, follow=True)
    if "no longer works" in page.text:
        return False
    form = {"new_password1": NEW, "new_password2": NEW}
    return client.post(page.request["PATH_INFO"], form).url == "/accounts/login/"


def test_a_mailed_link_sets_the_password_once(client, member, mailbox, settings):
    settings.FREECELL_PUBLIC_URL = "https://freecell.example.org"
    ask(client, "Z@Example.org")
    [(recipients, body)] = letters(mailbox)
    assert recipients == ["z@example.org"]
    [link] = re.findall(r"https://freecell\.example\.org(/\S+)", body)
    assert use(client, link)
    assert Player.objects.get().check_password(NEW)
    assert not use(client, link)


def test_the_page_never_tells_whether_an_address_is_known(client, member, mailbox):
    def answer(address):
        response = ask(client, address)
        return response.redirect_chain, [str(message) for message in response.context["messages"]]

    make_player("banned", email="banned@example.org", is_active=False)
    unknown = answer("unknown@example.org")
    assert answer("banned@example.org") == unknown
    assert not mailbox.letters
    mailbox.answer = "550 Refused"
    assert answer("z@example.org") == unknown
    mailbox.answer = "250 OK"
    assert [answer("z@example.org") for _ in range(4)] == [unknown] * 4
    assert len(mailbox.letters) == 2, "one address is sent only so many"


def test_an_address_that_only_looks_alike_gets_nobody_elses_link(client, db, mailbox):
    make_player("older", email="mike@maıl.example")
    make_player("mike", email="mike@mail.example")
    ask(client, "mike@mail.example")
    ask(client, "mike@maıl.example")
    assert [(to, "older" in text, text.count("/reset/")) for to, text in letters(mailbox)] == [
        (["mike@mail.example"], False, 1),
        (["mike@xn--mal-kua.example"], True, 1),
    ]


def test_accounts_that_share_an_address_share_a_message(client, member, mailbox):
    make_player("sibling", email="z@example.org")
    ask(client, "z@example.org")
    [(_, body)] = letters(mailbox)
    assert re.findall(r"password for (\w+), open", body) == ["Zelda", "sibling"]


@pytest.mark.parametrize("address", ["z@example.org", "unknown@example.org"])
def test_a_dead_mail_server_is_named_as_the_cause(client, member, mailbox, settings, address):
    settings.EMAIL_HOST_PASSWORD = "wrong"
    ask(client, address)
    assert "can’t reach its mail server" in ask(client, address).text


def test_without_smtp_the_page_says_to_ask_a_moderator(client, member, settings):
    settings.EMAIL_HOST = ""
    assert "doesn’t send e-mail" in client.get("/accounts/reset/").text
    assert use(client, reset.one_time_path(member))


def test_a_link_dies_with_a_ban_even_one_that_is_lifted(client, member):
    link = reset.one_time_path(member)
    services.end_logins(member)
    assert not use(client, link)
    Player.objects.update(is_active=False)
    assert not use(client, reset.one_time_path(member))


def test_a_link_expires(client, member, monkeypatch):
    link = reset.one_time_path(member)
    later = reset.tokens._now() + timedelta(hours=24, seconds=5)
    monkeypatch.setattr(reset.tokens, "_now", lambda: later)
    assert not use(client, link)


@pytest.mark.parametrize("uid", ["x", "AA", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5", "é"])
def test_a_mangled_link_is_explained(client, db, uid):
    assert not use(client, f"/accounts/reset/{uid}/a-b/")
