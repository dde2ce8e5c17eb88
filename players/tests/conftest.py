import pytest

from tests import smtp


@pytest.fixture(scope="session")
def mail_server(tmp_path_factory):
    with smtp.mail_server(tmp_path_factory.mktemp("mail")) as server:
        yield server


@pytest.fixture
def mailbox(mail_server, settings, monkeypatch):
    """The site sends to it, whenever a test calls `sending.send_due`."""
    monkeypatch.setenv("SSL_CERT_FILE", mail_server.certificate)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = mail_server.hostname, mail_server.port
    settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = True, False
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = smtp.USER, smtp.PASSWORD
    mail_server.handler.__init__()
    return mail_server.handler
