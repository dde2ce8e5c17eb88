import email.policy
import re
import socket
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller

from players.accounts import reset, services
from players.models import Player
from tests.cast import make_player

NEW = "quite another phrase"


class Mailbox:
    def __init__(self):
        self.letters, self.answer = [], "250 OK"

    async def handle_DATA(self, server, session, envelope):
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.letters.append((envelope.rcpt_tos, letter.get_content()))
        return self.answer


@pytest.fixture
def mail_port(settings):
    """The site is set to send to a loopback port that is ours, but where nothing listens yet."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = reserved.getsockname()
        settings.EMAIL_USE_TLS = settings.EMAIL_USE_SSL = False
        settings.EMAIL_HOST_USER = ""
        yield reserved


@pytest.fixture
def mailbox(mail_port):
    host, port = mail_port.getsockname()
    mail_port.close()
    server = Controller(Mailbox(), host, port, ready_timeout=30)
    server.start()
    yield server.handler
    server.stop()


@pytest.fixture
def member(db):
    return make_player("Zelda", email="z@example.org")


def ask(client, address):
    return client.post("/accounts/reset/", {"email": address}, follow=True)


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
    [(recipients, body)] = mailbox.letters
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
    assert len(mailbox.letters) == 3, "one address is sent only so many"


def test_an_address_that_only_looks_alike_gets_nobody_elses_link(client, db, mailbox):
    make_player("older", email="mike@maıl.example")
    make_player("mike", email="mike@mail.example")
    ask(client, "mike@mail.example")
    ask(client, "mike@maıl.example")
    assert [(to, "older" in text, text.count("/reset/")) for to, text in mailbox.letters] == [
        (["mike@mail.example"], False, 1),
        (["mike@xn--mal-kua.example"], True, 1),
    ]


def test_accounts_that_share_an_address_share_a_message(client, member, mailbox):
    make_player("sibling", email="z@example.org")
    ask(client, "z@example.org")
    [(_, body)] = mailbox.letters
    assert re.findall(r"password for (\w+), open", body) == ["Zelda", "sibling"]


@pytest.mark.parametrize("address", ["z@example.org", "unknown@example.org"])
def test_a_dead_mail_server_is_named_as_the_cause(client, member, mail_port, address):
    response = ask(client, address)
    assert response.status_code == 503
    assert "can’t reach its mail server" in response.text
    assert address in response.text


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
