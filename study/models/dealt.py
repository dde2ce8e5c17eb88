from typing import Any

from django.db import models

from games.models import Play
from games.practice import Practice
from games.rules.position import Position
from games.rules.turns import Turn, read_turns


class DealtLine(models.Model):
    """A deal in a variant, and some turns from its start."""

    deal = models.BigIntegerField(null=True)
    layout = models.CharField(max_length=104)
    columns = models.SmallIntegerField()
    cells = models.SmallIntegerField()
    text = models.TextField()

    class Meta:
        abstract = True

    @property
    def game(self) -> Play:
        """The same deal as an unsaved practice game."""
        size = {"columns": self.columns, "cells": self.cells}
        return Play(kind=Practice.kind, deal=self.deal, layout=self.layout, **size)

    @property
    def start_position(self) -> Position:
        return self.game.start_position

    @property
    def turns(self) -> tuple[Turn, ...]:
        return read_turns(self.text)


def dealt_as(game: Play) -> dict[str, Any]:
    """The fields that give a `DealtLine` that game's deal and variant."""
    return {name: getattr(game, name) for name in ("deal", "layout", "columns", "cells")}
