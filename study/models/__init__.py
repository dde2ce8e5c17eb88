from study.models.grade import Grade
from study.models.puzzle import Puzzle, PuzzleTry
from study.models.review import Review
from study.models.student import Student

__all__ = ["Grade", "Puzzle", "PuzzleTry", "Review", "Student"]
