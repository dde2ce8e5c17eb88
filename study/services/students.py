"""Making a student's row, and passing a guest's to an account."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils import timezone

from players.identity import Owner
from players.locks import account_lock
from players.models import Player
from study.models import Student


def matching(owner: Owner | None) -> QuerySet[Student]:
    if owner is None:
        return Student.objects.none()
    return Student.objects.filter(player=owner.player, guest=owner.guest)


@contextmanager
def locked(owner: Owner) -> Iterator[Student]:
    """The owner's row, made if need be, and saved afterwards."""
    with account_lock(owner):
        student, _ = Student.objects.get_or_create(player=owner.player, guest=owner.guest)
        yield student
        student.updated_at = timezone.now()
        student.save()


def adopt(player: Player, guest: str) -> None:
    """An account that has a puzzle rating keeps it, and takes only what it doesn't have yet."""
    with account_lock(Owner(player), Owner(guest=guest)):
        theirs, own = matching(Owner(guest=guest)).first(), matching(Owner(player)).first()
        if theirs and own:
            theirs.reviews.exclude(digest__in=own.reviews.values("digest")).update(student=own)
            new_tries = theirs.tries.exclude(puzzle__in=own.tries.values("puzzle"))
            if own.run_puzzle_id and new_tries.filter(puzzle=own.run_puzzle_id).exists():
                own.run_puzzle = None
                own.save()
            new_tries.update(student=own, rating=None, change=None)
            theirs.delete()
        elif theirs:
            theirs.player, theirs.guest = player, ""
            theirs.save()
