import errno
import os
import signal
import subprocess
import sys

import pytest

import trickbit
from trickbit.cli import _COMMANDS, _info, _output

POOR = "AS 7S 8S 7H 8H 7D 8D 9D"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


def start(*arguments, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-m", "trickbit", *arguments], **pipes | options)


def test_no_arguments_give_the_help(cli):
    code, out, _ = cli()
    assert code == 0
    assert all(f"\n  {name} " in out for name in _COMMANDS)
    assert "Exit codes" in out


@pytest.mark.parametrize("name", _COMMANDS)
def test_each_command_has_examples(cli, name):
    code, out, _ = cli(name, "--help")
    assert code == 0
    assert f"trickbit {name}" in out.partition("Examples:")[2]


def test_version(cli):
    assert cli("--version") == (0, f"trickbit {trickbit.__version__}\n", "")


def test_an_unknown_command_or_option_is_bad_input(cli):
    assert cli("chek").code == cli("info", "--jsn").code == 2


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [
        (trickbit.TrickbitError("[red]x\x1b[2J"), 2, "[red]x\\x1b[2J"),
        (trickbit.TimeLimitError("too slow"), 1, "too slow"),
        (MemoryError(), 1, "out of memory"),
        (OSError(errno.ENOSPC, "No space", "f"), 1, "f: No space"),
        (ModuleNotFoundError(name="uvicorn.main"), 3, 'pip install ".[serve]"'),
        (KeyboardInterrupt(), 130, "interrupted"),
    ],
)
def test_exit_codes(cli, monkeypatch, error, code, message):
    def fail():
        raise error

    monkeypatch.setattr(_info, "paths", fail)
    result = cli("info")
    assert result.code == code
    assert message in result.err


def test_text_is_never_markup(capsys):
    _output.say_table(["[bold]name"], [["[/red] :smile: \x1b"]])
    lines = capsys.readouterr().out.splitlines()
    assert (lines[0], lines[2]) == ("[bold]name", "[/red] :smile: \\x1b")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_letters_stand_in_for_suit_signs(encoding):
    run = start("score", "AS 10S JD KS", env=os.environ | {"PYTHONIOENCODING": encoding})
    out, err = run.communicate()
    assert (run.returncode, err) == (0, b"")
    assert "The third card, JD, is" in out.decode("ascii")
    assert b"\\" not in out


def test_a_closed_pipe_ends_quietly():
    with start("deal", "-n", "100000000", "--seed", "1") as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


@posix
def test_stdin_is_answered_line_by_line_until_ctrl_c():
    def default_ctrl_c():
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with start("check", "--json", preexec_fn=default_ctrl_c) as run:
        run.stdin.write(f"{POOR}\n".encode())
        run.stdin.flush()
        assert b"FEW_POINTS" in run.stdout.readline()
        run.send_signal(signal.SIGINT)
        assert (run.stderr.read(), run.wait()) == (b"trickbit: interrupted\n", 130)


@posix
def test_a_terminal_gets_a_progress_bar():
    screen, terminal = os.openpty()
    with start("simulate", "-n", "10", stderr=terminal, env=os.environ | {"TERM": "xterm"}) as run:
        assert b"wins" in run.stdout.read()
    shown = os.read(screen, 1 << 16)
    os.close(screen), os.close(terminal)
    assert b"10/10" in shown
