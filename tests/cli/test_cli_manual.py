import doctest
import re
import shlex
from pathlib import Path

import pytest

from trickbit.cli import _COMMANDS

PAGE = Path(__file__).parents[2] / "docs" / "cli.md"
TESTS = shlex.quote(Path(__file__).parents[1].as_posix())
TEXT = PAGE.read_text(encoding="utf-8")
README = (PAGE.parents[1] / "README.md").read_text(encoding="utf-8")


def test_the_page_lists_every_command():
    assert re.findall(r"^\| \[`([a-z]+)`\]\(#\1\)", TEXT, re.M) == list(_COMMANDS)
    assert re.findall(r"^## ([a-z]+)$", TEXT, re.M) == list(_COMMANDS)


@pytest.mark.slow
@pytest.mark.parametrize(
    "block",
    re.findall(r"```console\n(\$ trickbit .*?)```", TEXT + README, re.S),
    ids=lambda b: b[:20],
)
def test_the_page_shows_what_the_commands_print(cli, block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for session in block.split("$ trickbit ")[1:]:
        command, _, expected = session.partition("\n")
        code, out, _ = cli(*shlex.split(command.replace("tests/", f"{TESTS}/")))
        assert code == 0
        assert doctest.OutputChecker().check_output(expected, out, doctest.ELLIPSIS), out
