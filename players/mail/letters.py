"""What every message has in common."""

from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.translation import get_language


def compose(to: str, subject: str, template: str, context: dict[str, Any]) -> EmailMessage:
    contact = settings.FREECELL_CONTACT_EMAIL
    return EmailMessage(
        subject.format(site=settings.FREECELL_SITE_NAME),
        render_to_string(template, context),
        to=[to],
        reply_to=[contact] if contact else [],
        headers={"Auto-Submitted": "auto-generated", "Content-Language": get_language()},
    )
