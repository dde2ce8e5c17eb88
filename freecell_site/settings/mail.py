"""Sending e-mail."""

from freecell_site.settings import env

# Without a host, no e-mail is sent and the reset page says to ask a moderator.
EMAIL_HOST = env.text("FREECELL_SMTP_HOST")
_security = env.choice("FREECELL_SMTP_SECURITY", "starttls", ("starttls", "tls", "none"))
EMAIL_USE_TLS = _security == "starttls"
EMAIL_USE_SSL = _security == "tls"
_usual_port = {"starttls": 587, "tls": 465, "none": 25}[_security]
EMAIL_PORT = env.integer("FREECELL_SMTP_PORT", _usual_port, least=1, most=65535)
EMAIL_HOST_USER = env.text("FREECELL_SMTP_USER")
EMAIL_HOST_PASSWORD = env.text("FREECELL_SMTP_PASSWORD")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("FREECELL_EMAIL_FROM", "freecell@localhost")
