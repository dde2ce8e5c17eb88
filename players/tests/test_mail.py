"""Verification, digests and retries, against a real mail server."""

import re
import socket

import pytest
from django.test import Client

from community.notifications import Mentioned
from players.accounts.services import change_email
from players.mail import addresses, sending
from players.models import OutgoingMail
from players.services import notify
from tests import smtp
from tests.cast import client_of, sign_up
from tests.running_site import RunningSite, wait_for
from tournaments.notifications import Challenged

SITE = "http://testserver"


def link_in(letter, part):
    return re.search(rf"http://[^/]+(\S*{part}\S+)", letter.get_content())[1]


@pytest.fixture
def subscriber(player, mailbox, clock):
    change_email(player, "ada@example.org")
    addresses.verify(player, SITE)
    client_of(player).post("/accounts/mail/", {"topics": ["mention"]})
    return player


def mention(player, rival):
    notify(player.pk, Mentioned(1), actor_id=rival.pk)
    sending.send_due()


def test_an_address_gets_nothing_but_its_link_until_that_is_opened(client, mailbox, rival, clock):
    player = sign_up(client, "ada", email="ada@example.org").wsgi_request.user
    assert not mailbox.letters, "nothing is sent in the request"
    client.post("/accounts/mail/", {"topics": ["mention"]})
    mention(player, rival)
    [letter] = mailbox.letters
    Client().get(link_in(letter, "verify"))
    client.post("/accounts/mail/", {"topics": ["mention"]})
    mention(player, rival)
    assert mailbox.letters[1].get_content().count("rival mentioned you") == 1
    change_email(player, "other@example.org")
    clock.wait(3600)
    mention(player, rival)
    assert len(mailbox.letters) == 2
    assert "no longer works" in client.get(link_in(letter, "verify"), follow=True).text


def test_a_digest_comes_at_most_once_an_hour_with_what_was_chosen_and_is_unread(
    subscriber, rival, mailbox, clock
):
    mention(subscriber, rival)
    notify(subscriber.pk, Challenged(1, 1), actor_id=rival.pk)
    for seconds in (1, 3598):
        clock.wait(seconds)
        mention(subscriber, rival)
    assert len(mailbox.letters) == 1
    clock.wait(1)
    sending.send_due()
    body = mailbox.letters[1].get_content()
    assert (body.count("mentioned you"), "challenged" in body) == (2, False)
    mention(subscriber, rival)
    client_of(subscriber).get("/notifications/")
    clock.wait(3600)
    sending.send_due()
    assert (len(mailbox.letters), OutgoingMail.objects.count()) == (2, 0)


def test_one_click_unsubscribes_and_a_visit_does_not(subscriber, rival, mailbox, clock):
    mention(subscriber, rival)
    [letter] = mailbox.letters
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = re.search(rf"List-Unsubscribe:\s+<{SITE}(\S+)>", letter.raw.decode())[1]
    mail_program = Client(enforce_csrf_checks=True)
    mail_program.get(path)
    assert addresses.mailbox_of(subscriber).topics
    assert mail_program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    clock.wait(3600)
    mention(subscriber, rival)
    assert len(mailbox.letters) == 1


@pytest.mark.parametrize("fault", ["defers", "hangs", "is silent", "refuses the login"])
def test_mail_is_sent_once_the_server_works_again(
    subscriber, rival, mailbox, clock, settings, fault
):
    port = settings.EMAIL_PORT
    with socket.create_server(("127.0.0.1", 0)) as silent:
        if fault == "defers":
            mailbox.answer = "451 Later"
        elif fault == "hangs":
            mailbox.delay, settings.EMAIL_TIMEOUT = 3, 0.5
        elif fault == "is silent":
            settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 0.5
        else:
            settings.EMAIL_HOST_PASSWORD = "wrong"
        mention(subscriber, rival)
    mailbox.__init__()
    settings.EMAIL_PORT, settings.EMAIL_TIMEOUT, settings.EMAIL_HOST_PASSWORD = (
        port,
        10,
        smtp.PASSWORD,
    )
    for seconds, count in ((59, 0), (1, 1), (7200, 1)):
        clock.wait(seconds)
        sending.send_due()
        assert len(mailbox.letters) == count


@pytest.mark.parametrize(("answer", "rounds"), [("550 Never", 1), ("451 Later", 11)])
def test_a_message_that_is_not_taken_is_given_up(subscriber, rival, mailbox, clock, answer, rounds):
    mailbox.answer = answer
    notify(subscriber.pk, Mentioned(1), actor_id=rival.pk)
    for _ in range(rounds):
        sending.send_due()
        clock.wait(days=0.5)
    assert not OutgoingMail.objects.exists()
    assert not subscriber.notifications.filter(awaits_mail=True).exists()


def test_the_real_sites_worker_sends_it(mail_server, mailbox):
    env = {
        "FREECELL_SMTP_HOST": mail_server.hostname,
        "FREECELL_SMTP_PORT": str(mail_server.port),
        "FREECELL_SMTP_USER": smtp.USER,
        "FREECELL_SMTP_PASSWORD": smtp.PASSWORD,
        "FREECELL_WEB_PROCESSES": "1",
    }
    with RunningSite(roles=["web", "worker"], migrated=True, env=env) as site:
        visitor = site.visitor()
        visitor.get("/accounts/signup/")
        form = {"username": "ada", "email": "ada@example.org"}
        visitor.post(
            "/accounts/signup/", form | dict.fromkeys(("password1", "password2"), "long phrase")
        )
        [letter] = wait_for(lambda: mailbox.letters, "the message")
        assert "is verified" in visitor.get(link_in(letter, "verify")).text
