from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest

from common import batches
from common.hooks import Maintenance
from games.rules.winnable import RANDOM_DEALS
from players.hooks import AccountHooks
from players.models import Player
from study.models import Grade, PuzzleTry, Review, Student
from study.services import students
from study.services.work import waiting_reviews

# Anyone can ask about any of 8 billion deals. Those beyond the championship are graded again.
GRADE_RETENTION = timedelta(days=30)


class StudyAccountHooks(AccountHooks):
    def logged_in(self, request: HttpRequest, player: Player, guest: str, is_new: bool) -> None:
        if guest:
            students.adopt(player, guest)

    def export(self, player: Player) -> dict[str, Any]:
        reviews = Review.objects.filter(student__player=player).order_by("pk")
        tries = PuzzleTry.objects.filter(student__player=player).order_by("pk")
        return {
            "puzzle_rating": Student.objects.filter(player=player).values("rating", "best_run"),
            "puzzle_tries": tries.values("puzzle", "move", "is_solved", "rating", "created_at"),
            "reviews": reviews.values(
                *("deal", "layout", "columns", "cells", "asked_at", "findings"), moves=F("text")
            ),
        }

    def erase_history(self, player: Player, until: float) -> bool:
        return (
            batches.delete(PuzzleTry.objects.filter(student__player=player), until=until)
            and batches.delete(Review.objects.filter(student__player=player), until=until)
            and batches.delete(Student.objects.filter(player=player), until=until)
        )


class StudyMaintenance(Maintenance):
    def pending_work(self) -> dict[str, datetime | None]:
        return {"reviews": waiting_reviews().values_list("asked_at", flat=True).first()}

    def prune(self, now: datetime) -> None:
        cutoff = now - timedelta(days=settings.FREECELL_GUEST_GAME_DAYS)
        batches.delete(Student.objects.filter(player=None, updated_at__lt=cutoff))
        far = Grade.objects.filter(deal__gte=RANDOM_DEALS.start)
        batches.delete(far.filter(asked_at__lt=now - GRADE_RETENTION))
