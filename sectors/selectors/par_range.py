"""What is known of a par that hasn't been proved."""

from typing import NamedTuple

from sectors.models import Game, Proof

Score = tuple[int, int]


class ParRange(NamedTuple):
    at_best: Score
    at_worst: Score


def of(game: Game) -> ParRange | None:
    """From what the solver has ruled out, to the best win that it or a player has found."""
    if game.par:
        return None
    proof = Proof.objects.filter(pk=game.pk, state=Proof.State.OPEN).first()
    if proof is None or proof.best_found is None:
        return None
    at_best, at_worst = (proof.cells_at_least, proof.moves_at_least), proof.best_found
    if game.cells and game.moves:
        at_worst = min(at_worst, (game.cells, game.moves))
    return ParRange(at_best, at_worst) if at_best < at_worst else None
