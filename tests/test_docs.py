"""The manual's `pycon` blocks run as doctests."""

import doctest
import importlib.util
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
BLOCK = re.compile(r"^ *```pycon\n(.*?)^ *```", re.DOTALL | re.MULTILINE)


def name(page):
    return page.relative_to(ROOT).as_posix()


def read(page):
    return page.read_text(encoding="utf-8")


def only_blocks(text):
    """The page with all but its pycon blocks blanked, so that a failure gives the right line."""
    lines = [""] * (text.count("\n") + 1)
    for block in BLOCK.finditer(text):
        first, body = text.count("\n", 0, block.start(1)), block[1].splitlines()
        lines[first : first + len(body)] = body
    return "\n".join(lines)


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in read(page)], ids=name)
def test_python_blocks(page, tmp_path, monkeypatch):
    text = read(page)
    for module in re.findall(r"[\w.]+", " ".join(re.findall(r"<!-- needs:(.*?)-->", text))):
        if importlib.util.find_spec(module) is None:
            pytest.skip(f"needs {module}")
    assert ">>> " not in BLOCK.sub("", text), "a prompt outside a pycon block would not be run"
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(
        only_blocks(text), {"__name__": "__main__"}, name(page), str(page), 0
    )
    report = []
    result = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(
        test, out=report.append
    )
    assert result.attempted
    if result.failed:
        pytest.fail("".join(report), pytrace=False)


@pytest.mark.parametrize(
    "example", ["native/playouts.pyx", "native/advice.pyx", "native/solve.cpp", "numba_search.py"]
)
def test_the_manual_shows_an_example_as_it_is(example):
    assert read(ROOT / "examples" / example).strip() in read(ROOT / "docs/native.md")
