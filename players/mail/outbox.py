"""Recording the mail that is owed."""

from datetime import datetime

from django.conf import settings
from django.db.models import Min
from django.http import HttpRequest

from common.jobs import enqueue_on_commit
from players.models import OutgoingMail, Player


def site_url(request: HttpRequest) -> str:
    return settings.FREECELL_PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def add(kind: OutgoingMail.Kind, address: str, url: str, player: Player | None = None) -> None:
    OutgoingMail.objects.create(kind=kind, address=address, site_url=url, player=player)
    enqueue_on_commit("players.tasks.send_mail")


def is_held_up() -> bool:
    return OutgoingMail.objects.filter(server_was_down=True).exists()


def oldest_untried() -> datetime | None:
    untried = OutgoingMail.objects.filter(attempts=0)
    return untried.aggregate(at=Min("due_at"))["at"] if settings.EMAIL_HOST else None
