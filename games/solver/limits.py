"""What a search may spend. This loads no numba, so a command can check its options at once."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from time import monotonic

MB = 1 << 20
# Kept back from a memory limit for Python, Django and numba's compiler.
RESERVED_MB = 300
LEAST_SEARCH_MB = 36
MIN_MEMORY_MB = RESERVED_MB + LEAST_SEARCH_MB
# A secret deal that takes more to win is dropped.
POSITIONS_PER_POOLED_DEAL = 1_000_000

Checkpoint = Callable[[int], None]


def _carry_on(_bytes_in_use: int) -> None:
    pass


@dataclass(frozen=True)
class Limits:
    """Compiled code can't be interrupted, so it runs in slices of a few milliseconds.

    After each, `checkpoint` is told how many bytes the search holds. It may do other work, or
    raise an exception to abandon the search.
    """

    positions: float = math.inf  # Stored by all its attempts together.
    deadline: float = math.inf  # On the monotonic clock.
    memory: int = (1024 - RESERVED_MB) * MB
    checkpoint: Checkpoint = _carry_on

    @classmethod
    def of(
        cls,
        *,
        positions: int | None = None,
        seconds: float | None = None,
        memory_mb: int = 1024,
        checkpoint: Checkpoint = _carry_on,
    ) -> "Limits":
        """`memory_mb` is for the whole process, and `seconds` count from now."""
        if memory_mb < MIN_MEMORY_MB:
            raise ValueError(f"The solver needs at least {MIN_MEMORY_MB} MB of memory.")
        if positions is not None and positions < 1:
            raise ValueError("A search needs room for at least one position.")
        deadline = math.inf if seconds is None else monotonic() + seconds
        return cls(positions or math.inf, deadline, (memory_mb - RESERVED_MB) * MB, checkpoint)

    @property
    def is_spent(self) -> bool:
        return self.positions < 1 or monotonic() >= self.deadline

    def after(self, positions: int) -> "Limits":
        """What is left once so many have been stored."""
        return replace(self, positions=self.positions - positions)

    def capacity(self, bytes_per_position: int, less: int = 0) -> int:
        """How many positions one store may hold, with `less` bytes needed for something else."""
        return max(int(min(self.positions, (self.memory - less) // bytes_per_position)), 1)
