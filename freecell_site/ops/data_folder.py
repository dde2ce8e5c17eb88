"""One `serve` or `restore` at a time for each data folder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError


@contextmanager
def claim() -> Iterator[None]:
    """The kernel drops the lock when the process dies, and children don't inherit it."""
    folder = settings.FREECELL_DATA_DIR
    if not os.access(folder, os.W_OK):
        raise CommandError(f"FREECELL_DATA_DIR: this user can't write to {folder}.")
    with open(folder / "lock", "a") as lock:
        try:
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            raise CommandError(
                f"A site is already running from {folder}. "
                "Stop it, or choose another folder with FREECELL_DATA_DIR."
            ) from None
        yield
