"""The cards of any numbered deal."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Path, Router

from freecell_site.api.shapes import Shape, one
from games.rules import cards
from games.rules.deals import CLASSIC, MAX_DEAL, numbered_deck
from games.rules.position import Position
from study.services import grades

router = Router(tags=["Deals"])

Number = Annotated[int, Path(ge=1, le=MAX_DEAL, description="The deal's number.")]


class Deal(Shape):
    deal: int
    layout: list[list[str]]
    """Its eight columns, each from the covered card to the free one. TD is the ten of diamonds."""
    difficulty: int | None
    """From 1 (easy) to 5 (hard), at 8×4. It is null until it is known: asking starts the work."""


@router.get("/deals/{deal}", response=one(Deal))
def get_deal(request: HttpRequest, deal: Number) -> Deal:
    """The cards and the difficulty of a numbered deal, in the championship or not."""
    columns = Position.dealt(numbered_deck(deal), CLASSIC).columns
    layout = [[cards.code(card) for card in column] for column in columns]
    return Deal(deal=deal, layout=layout, difficulty=grades.level_of(deal))
