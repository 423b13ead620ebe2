"""What can be told of the page without a browser."""

import re
from pathlib import Path

import trickbit
from trickbit._games import GAMES

PAGE = Path(trickbit.__file__).parent / "server" / "page"


def read(path):
    return path.read_text(encoding="utf-8")


def test_only_the_list_of_games_names_one():
    general = [path for path in PAGE.iterdir() if path.is_file()]
    naming = [path.name for path in general if re.search("|".join(GAMES), read(path), re.I)]
    assert naming == ["games.js"]


def test_no_string_becomes_markup():
    scripts = list(PAGE.rglob("*.js"))
    assert scripts
    assert [p.name for p in scripts if re.search("HTML|document.write|DOMParser", read(p))] == []
