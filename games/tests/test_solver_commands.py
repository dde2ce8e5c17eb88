import os
import pty
import signal
import subprocess
import sys
import termios
from contextlib import suppress
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games import rules
from games.solver import Limits, par
from games.solver.shortest import shortest

MANAGE = Path(__file__).parents[2] / "manage.py"


def test_a_range_is_proved_with_no_site_and_no_database(tmp_path):
    environment = {"FREECELL_DATA_DIR": str(tmp_path), "PATH": os.environ["PATH"]}
    command = [sys.executable, MANAGE, "par", "2", "3"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    rows = [line.split("\t") for line in done.stdout.splitlines()]
    assert [row[:4] for row in rows] == [["2", "1", "84", "proven"], ["3", "2", "74", "proven"]]
    assert rules.score(3, rows[1][4]).score == (2, 74)
    assert "Deal 3 (2 of 2)" in done.stderr
    assert "Proved 2 of 2." in done.stderr


def run(*arguments):
    out, progress = StringIO(), StringIO()
    call_command(*arguments, stdout=out, stderr=progress)
    return [line.split("\t") for line in out.getvalue().splitlines()], progress.getvalue()


def test_an_unproven_line_has_the_best_win_found(monkeypatch):
    monkeypatch.setattr(par, "shortest", lambda start, _: shortest(start, Limits(positions=90_000)))
    monkeypatch.setattr(par, "MAX_FALLBACK_POSITIONS", 100_000)
    [(deal, cells, moves, status, solution)], progress = run("par", "1")
    assert (deal, status) == ("1", "unproven")
    assert rules.score(1, solution).score == (int(cells), int(moves))
    assert "no win is better than 3 cells" in progress


def test_solve_gives_the_fewest_moves_with_at_most_so_many_cells():
    rows, progress = run("solve", "1", "3", "--cells=2", "--seconds=60")
    assert rows[0] == ["1", "", "", "unproven", ""]
    assert "Deal 1 (1 of 3): it can't be won at 8×2" in progress
    assert "Proved 2 of 3. 1 can't be won." in progress
    assert rows[2][:4] == ["3", "2", "74", "proven"]
    for deal, cells, moves, _, solution in rows[1:]:
        assert rules.score(int(deal), solution).score == (int(cells), int(moves))
    assert run("solve", "240", "--seconds=60")[0][0][2:4] == ["68", "proven"]


def test_any_number_of_jobs_prints_the_same():
    assert run("par", "2", "7", "--jobs=1")[0] == run("par", "2", "7", "--jobs=3")[0]


@pytest.mark.parametrize("kept", [0, 1, 40, -300, -1, None])
def test_a_file_cut_off_anywhere_is_resumed_to_the_same_whole(tmp_path, kept):
    whole = "".join("\t".join(row) + "\n" for row in run("par", "2", "3")[0])
    file = tmp_path / "par.tsv"
    file.write_text(whole[:kept])
    rows, progress = run("par", "2", "3", f"--resume={file}")
    assert (rows, file.read_text()) == ([], whole)
    assert ("Deal 2 " in progress) == ("\n" not in whole[:kept])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear diary", "Line 1 of .* for deal 2"),
        ("1\t\t\tunproven\t\n", "Line 1 of .* for deal 2"),
        ("2\t\t\tunproven\t\n3\t\t\tunproven\t\n", "goes on past deal 2"),
    ],
)
def test_any_other_file_is_left_alone(tmp_path, text, message):
    (file := tmp_path / "other").write_text(text)
    with pytest.raises(CommandError, match=message):
        run("par", "2", f"--resume={file}")
    assert file.read_text() == text


def test_on_a_terminal_there_is_a_progress_bar_and_ctrl_c_says_how_to_go_on(tmp_path):
    environment = {"FREECELL_DATA_DIR": str(tmp_path), "PATH": os.environ["PATH"]}
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = [sys.executable, MANAGE, "par", "981", "32000", "--jobs=2"]
    with subprocess.Popen(
        command,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        assert process.stdout.readline().startswith(b"981\t")
        process.send_signal(signal.SIGINT)  # Deal 982 is out of reach.
        assert process.wait(60) == 130
    shown = ""
    with suppress(OSError):  # That is how a terminal says that it has no more.
        while chunk := os.read(screen, 4096):
            shown += chunk.decode(errors="replace")
    os.close(screen)
    assert "/31020 [" in shown
    assert "Stopped at deal 982. To go on, give that deal as FIRST." in shown


@pytest.mark.parametrize("command", ["par", "solve"])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["0"], "no deal 0"),
        (["1", "8589934592"], "no deal 8589934592"),
        (["5", "4"], r"LAST \(4\) comes before FIRST \(5\)"),
        (["one"], "invalid int value"),
        (["1", "--memory-mb=10"], "needs at least .* MB"),
        (["1", "--seconds=0"], "more than 0"),
        (["1", "--seconds=nan"], "more than 0"),
        (["1", "--jobs=0"], "at least 1"),
        (["1", "--jobs=99"], "allows --jobs 20 at most"),
        (["1", "--resume=/"], "/: Is a directory"),
    ],
)
def test_bad_arguments_are_named(command, arguments, message):
    out = StringIO()
    with pytest.raises(CommandError, match=message):
        call_command(command, *arguments, stdout=out, stderr=StringIO())
    assert not out.getvalue()
