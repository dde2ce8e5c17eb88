"""What `par` and `solve` share: a range of deals in, and a tab-separated line out for each."""

import os
import time
from argparse import ArgumentParser
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, OutputWrapper
from tqdm import tqdm

from games.rules.deals import MAX_DEAL
from games.rules.replay import Win
from games.solver import Limits, parallel
from games.solver.limits import LEAST_SEARCH_MB, MB, Checkpoint

MAX_SECONDS = 7 * 24 * 3600
PROVEN, UNPROVEN = "proven", "unproven"
LONGEST_LINE = 20_000


class Answer(NamedTuple):
    win: Win | None
    proven: bool
    summary: str
    positions: int
    is_unwinnable: bool


class DealRangeCommand(BaseCommand):
    requires_system_checks = ()
    default_seconds: float

    def searcher(self, jobs: int, options: dict[str, Any]) -> Callable[[int, Limits], Answer]:
        """Load the solver: only now, so that --help and errors come at once."""
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("first", metavar="FIRST", type=int)
        parser.add_argument("last", metavar="LAST", type=int, nargs="?", help="FIRST if left out")
        parser.add_argument(
            "--memory-mb",
            type=int,
            default=settings.FREECELL_SOLVER_MEMORY_MB,
            help="the limit for the whole process, all jobs together (default: %(default)s)",
        )
        parser.add_argument(
            "--seconds",
            type=float,
            default=self.default_seconds,
            help="the limit for each deal (default: %(default)s)",
        )
        parser.add_argument(
            "--jobs",
            type=int,
            help="how many deals to search at once (default: one for each core, if memory allows)",
        )
        parser.add_argument(
            "--resume",
            metavar="FILE",
            type=Path,
            help="add the lines to FILE instead of printing them, going on after those that it has",
        )

    def handle(self, *args: Any, first: int, last: int | None, **options: Any) -> None:
        deals = _checked_range(first, first if last is None else last)
        seconds, memory_mb = options["seconds"], options["memory_mb"]
        if not 0 < seconds <= MAX_SECONDS:
            raise CommandError(f"--seconds must be more than 0, and at most {MAX_SECONDS:,}.")
        done = proved = unwinnable = 0
        try:
            limits = Limits.of(memory_mb=memory_mb)
            jobs = _checked_jobs(options["jobs"], limits.memory)
            with self._output(options["resume"], deals) as (output, deals):
                search = self.searcher(max(min(jobs, len(deals)), 1), options)
                with closing(self._answers(search, deals, jobs, limits, seconds)) as answers:
                    for answer in answers:
                        output.write(_row(deals[done], answer))
                        done, proved = done + 1, proved + answer.proven
                        unwinnable += answer.is_unwinnable
                        output.flush()  # Last, so that a line that has been seen is counted.
        except ValueError as error:
            raise CommandError(str(error)) from None
        except MemoryError:
            raise CommandError(f"{memory_mb} MB can't be had here: lower --memory-mb.") from None
        except BrokenPipeError:
            stopped = f"Stopped at deal {deals.start + done}"
            raise CommandError(f"{stopped}: nothing is reading the output.") from None
        except OSError as error:
            raise CommandError(f"{options['resume'] or 'The output'}: {error.strerror}.") from None
        except KeyboardInterrupt:
            how = "run the same command" if options["resume"] else "give that deal as FIRST"
            stopped = f"Stopped at deal {deals.start + done}"
            raise CommandError(f"{stopped}. To go on, {how}.", returncode=130) from None
        if deals:
            lost = f" {unwinnable} can't be won." if unwinnable else ""
            self._say(f"Proved {proved} of {len(deals)}.{lost}")

    def _answers(
        self,
        search: Callable[[int, Limits], Answer],
        deals: range,
        jobs: int,
        limits: Limits,
        seconds: float,
    ) -> Generator[Answer, None, None]:
        """With a progress bar on a terminal, and elsewhere a line of progress for each deal."""

        def timed(deal: int, checkpoint: Checkpoint) -> tuple[Answer, float]:
            began = time.monotonic()
            answer = search(deal, replace(limits, deadline=began + seconds, checkpoint=checkpoint))
            bar.update()
            return answer, time.monotonic() - began

        results = parallel.in_order(timed, deals, jobs=jobs, memory=limits.memory)
        bar = tqdm(total=len(deals), unit="deal", leave=False, disable=not self.stderr.isatty())
        with bar, closing(results):
            for number, (answer, took) in enumerate(results):
                with bar.external_write_mode():
                    if bar.disable or not answer.proven:
                        which = f"Deal {deals[number]} ({number + 1} of {len(deals)})"
                        effort = f"{answer.positions:,} positions, {took:.1f} s"
                        self._say(f"{which}: {answer.summary} ({effort})")
                    yield answer

    @contextmanager
    def _output(self, path: Path | None, deals: range) -> Iterator[tuple[OutputWrapper, range]]:
        """Where the lines go, and the deals that are still to do."""
        if path is None:
            yield self.stdout, deals
            return
        with path.open("a") as file:
            lines, size = _whole_lines(path, deals)
            file.truncate(size)
            if lines:
                self._say(f"{path} has deals {deals[0]} to {deals[lines - 1]} already.")
            yield OutputWrapper(file), deals[lines:]

    def _say(self, text: str) -> None:
        self.stderr.write(text, style_func=str)  # Not in the colour of an error.


def _checked_range(first: int, last: int) -> range:
    for deal in (first, last):
        if not 1 <= deal <= MAX_DEAL:
            raise CommandError(f"There is no deal {deal}: they are numbered 1 to {MAX_DEAL:,}.")
    if last < first:
        raise CommandError(f"LAST ({last}) comes before FIRST ({first}).")
    return range(first, last + 1)


def _checked_jobs(asked: int | None, memory: int) -> int:
    most = memory // (LEAST_SEARCH_MB * MB)
    if asked is None:
        return min(_cores(), most)
    if asked < 1:
        raise CommandError("--jobs must be at least 1.")
    if asked > most:
        raise CommandError(
            f"This memory limit allows --jobs {most} at most. "
            f"Each further job needs {LEAST_SEARCH_MB} more in --memory-mb."
        )
    return asked


def _cores() -> int:
    """Those that this process may use. macOS doesn't restrict them."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _whole_lines(path: Path, deals: range) -> tuple[int, int]:
    """How many lines an earlier run finished, and their bytes. Its last may have been cut short."""
    lines = size = 0
    with path.open("rb") as file:
        while line := file.readline(LONGEST_LINE):
            if lines == len(deals):
                raise CommandError(f"{path} goes on past deal {deals[-1]}, so it was left alone.")
            beginning = f"{deals[lines]}\t".encode()
            is_whole = line.endswith(b"\n")
            if not is_whole and beginning.startswith(line[: len(beginning)]) and not file.read(1):
                break
            if not (is_whole and line.startswith(beginning) and line.count(b"\t") == 4):
                raise CommandError(
                    f"Line {lines + 1} of {path} isn't this command's line for deal "
                    f"{deals[lines]}, so the file was left alone. Give the FIRST that began it."
                )
            lines, size = lines + 1, size + len(line)
    return lines, size


def _row(deal: int, answer: Answer) -> str:
    win = answer.win
    cells, moves, solution = (win.cells, win.moves, win.solution) if win else ("", "", "")
    return f"{deal}\t{cells}\t{moves}\t{PROVEN if answer.proven else UNPROVEN}\t{solution}"
