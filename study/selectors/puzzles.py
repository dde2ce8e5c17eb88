"""Which puzzle comes next."""

from django.db.models import Q, QuerySet

from study.models import Puzzle, Student


def mined() -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(review=None)


def visible_to(student: Student | None) -> QuerySet[Puzzle]:
    return (
        Puzzle.objects.filter(Q(review=None) | Q(review__student=student)) if student else mined()
    )


def nearest(student: Student | None, rating: int, theme: str = "") -> Puzzle | None:
    """The untried puzzle whose rating is closest."""
    untried = _untried(mined().filter(theme=theme) if theme else mined(), student)
    above = untried.filter(rating__gte=rating).order_by("rating", "pk").first()
    below = untried.filter(rating__lt=rating).order_by("-rating", "pk").first()
    found = filter(None, (above, below))
    return min(found, key=lambda each: abs((each.rating or 0) - rating), default=None)


def next_mistake(student: Student | None) -> Puzzle | None:
    """From the latest review that has one."""
    if student is None:
        return None
    return _untried(Puzzle.objects.filter(review__student=student), student).order_by("pk").last()


def _untried(puzzles: QuerySet[Puzzle], student: Student | None) -> QuerySet[Puzzle]:
    return puzzles.exclude(pk__in=student.tries.values("puzzle")) if student else puzzles
