"""How much of a run a virtual machine's host kept for others. Above a few percent, run again."""

from contextlib import contextmanager
from pathlib import Path

STEAL = 7


def _ticks():
    return [int(each) for each in Path("/proc/stat").read_text().split()[1 : STEAL + 2]]


@contextmanager
def reporting_steal():
    """It needs Linux."""
    before = _ticks()
    yield
    spent = [now - then for now, then in zip(_ticks(), before, strict=True)]
    print(f"(The host withheld {spent[STEAL] / sum(spent):.0%} of the processors' time.)")
