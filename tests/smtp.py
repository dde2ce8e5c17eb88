"""A real mail server on loopback, which needs STARTTLS and a login."""

import asyncio
import email.policy
import ssl
import subprocess
from contextlib import contextmanager

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.running_site import free_port

USER, PASSWORD = "site", "a mail password"


class Inbox:
    def __init__(self):
        self.letters, self.answer, self.delay = [], "250 OK", 0

    async def handle_DATA(self, server, session, envelope):
        await asyncio.sleep(self.delay)
        if self.answer == "250 OK" and not self.delay:
            letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
            letter.recipients, letter.raw = envelope.rcpt_tos, envelope.content
            self.letters.append(letter)
        return self.answer


def _authenticate(server, session, envelope, mechanism, login):
    is_ours = (login.login.decode(), login.password.decode()) == (USER, PASSWORD)
    return AuthResult(success=is_ours, handled=False)


@contextmanager
def mail_server(folder):
    """Its `handler` is an `Inbox`. To trust it, set SSL_CERT_FILE to its `certificate`."""
    self_signed = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 "
        "-subj /CN=mail -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    )
    subprocess.run(self_signed.split(), cwd=folder, check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(folder / "certificate.pem", folder / "key.pem")
    security = {"require_starttls": True, "auth_required": True, "authenticator": _authenticate}
    server = Controller(
        Inbox(), "127.0.0.1", free_port(), ready_timeout=60, tls_context=tls, **security
    )
    server.certificate = str(folder / "certificate.pem")
    server.start()
    try:
        yield server
    finally:
        server.stop()
