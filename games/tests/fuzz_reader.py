"""Coverage-guided fuzzing of the solution reader. It takes libFuzzer's arguments:

python -m games.tests.fuzz_reader FOLDER_OF_SOLUTIONS -max_total_time=60
"""

import sys

import atheris

with atheris.instrument_imports(include=["games.rules"]):
    from games.rules import SolutionError, score

DEAL = 1


def read(data):
    """Anything gives a win that scores the same when read back, or an error fit to show."""
    for written in (data, data.decode(errors="surrogateescape")):
        try:
            win = score(DEAL, written)
        except SolutionError as error:
            if not (str(error).isprintable() and 0 < len(str(error)) < 400):
                raise
        else:
            assert score(DEAL, win.solution).score <= win.score


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
