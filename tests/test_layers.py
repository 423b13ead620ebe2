"""The layers of pyproject.toml hold for the Cython sources too, which import-linter cannot read."""

import re
import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src"
IMPORT = re.compile(r"^ *from (trickbit[\w.]*) c?import (\([^)]*\)|.*)", re.MULTILINE)

pytestmark = pytest.mark.skipif(not SOURCE.is_dir(), reason="needs the source tree")


@pytest.fixture(scope="module")
def imports():
    """By module: those of the package that its .py, .pyx and .pxd files import."""
    texts = {}
    for path in SOURCE.glob("trickbit/**/*"):
        if path.suffix in (".py", ".pyx", ".pxd"):
            name = ".".join(path.relative_to(SOURCE).with_suffix("").parts)
            name = name.removesuffix(".__init__")
            texts[name] = texts.get(name, "") + path.read_text("utf-8")
    graph = {name: set() for name in texts}
    for name, text in texts.items():
        for package, members in IMPORT.findall(text):
            for member in members.partition("#")[0].strip("()").split(","):
                if member.strip():
                    module = f"{package}.{member.split()[0]}"
                    graph[name].add(module if module in texts else package)
    return graph


def test_no_module_imports_itself_in_a_circle(imports):
    assert "trickbit._core.cards" in imports["trickbit.kozel._match_core"]
    TopologicalSorter(imports).prepare()


def test_no_module_imports_from_above_or_beside_its_layer(imports):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    depth = {name: n for n, layer in enumerate(layers) for name in re.findall(r"\w+", layer)}
    wrong = []
    for module, imported in imports.items():
        for target in imported:
            own, other = (f"{name}.".split(".")[1] for name in (module, target))
            if own != other and own in depth and depth.get(other, len(layers)) <= depth[own]:
                wrong.append(f"{module} imports {target}")
    assert wrong == []
