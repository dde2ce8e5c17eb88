from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from moderation import roles
from moderation.models import AuditEntry
from players.models import Player


class Command(BaseCommand):
    help = "Give a player the Moderator role, or take it away."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="a player who has signed up")
        parser.add_argument("--remove", action="store_true", help="take the role away")

    @transaction.atomic
    def handle(self, name: str, remove: bool, **options: Any) -> None:
        player = Player.objects.named(name).first()
        if player is None:
            raise CommandError(f"Nobody is named {name!r}. Sign up on the site first.")
        (roles.dismiss if remove else roles.appoint)(player)
        AuditEntry.objects.create(action="Role", player=player, reason="On the server.")
        self.stdout.write(f"{player} is {'no longer' if remove else 'now'} a moderator.")
