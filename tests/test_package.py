"""What must hold of an installed package on every platform."""

import hashlib
import os
import pickle
import pkgutil
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

import trickbit
from trickbit import Card, Hand, Suit, duel, kozel
from trickbit._core import job

DIGEST = "ae771571988d79e44354ea269f16542d394b4b697f67493718c50160df4c769d"


def python(code, **variables):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


def digest():
    """Of seeded deals, playouts and solver values. Users' seeds depend on it never changing."""
    parts = []
    for seed, (preset, trump) in enumerate([("default", "C"), ("tula", "H"), ("shoha32", "D")]):
        given = {"trump": trump, "rules": kozel.Rules.preset(preset)}
        deals = kozel.batch.deal(1001, seed=seed, start=2**40, **given)
        state = kozel.State(deals[0], barred_teams=[1], **given)
        parts.append(deals)
        for objective in ("points", "penalty"):
            parts.append(kozel.batch.playouts(state, 1001, seed=seed, objective=objective))
            parts.append(kozel.batch.solve(deals[:5], objective=objective, **given))
    deals = duel.batch.deal(101, seed=2**63)
    state = duel.State(deals[0])
    parts += [deals, duel.batch.playouts(state, 1001, seed=1)]
    while len(state.history) < 35:
        state.play(min(state.legal()))
    values = sorted((int(c), v) for c, v in duel.solve(state, all_moves=True).moves.items())
    return hashlib.sha256(repr([[part.tolist() for part in parts], values]).encode()).hexdigest()


def test_one_digest_on_every_platform_and_path(path):
    assert digest() == DIGEST


@pytest.mark.skipif("TRICKBIT_EXPECTED_SIMD" not in os.environ, reason="no path is expected")
def test_the_expected_path_was_chosen():
    assert trickbit.simd() == os.environ["TRICKBIT_EXPECTED_SIMD"]


def test_the_environment_caps_the_path():
    code = "import trickbit; print(trickbit.simd())"
    assert python(code, TRICKBIT_SIMD="scalar").stdout.strip() == "scalar"
    assert python(code, TRICKBIT_SIMD="avx512").stdout.strip() == job.paths()[-1]
    assert "TRICKBIT_SIMD must be one of" in python(code, TRICKBIT_SIMD="sse").stderr


def test_the_games_import_nothing_heavy():
    code = "import sys, trickbit.kozel, trickbit.duel; print(*sys.modules)"
    loaded = {name.split(".")[0] for name in python(code).stdout.split()}
    assert "numpy" in loaded
    assert not loaded & {"rich", "typer", "fastapi", "distributed", "matplotlib", "pettingzoo"}


def test_every_public_name_exists():
    assert set(trickbit.__all__) <= set(dir(trickbit))
    assert all(getattr(trickbit, name) for name in trickbit.__all__)
    assert Path(trickbit.get_include(), "trickbit", "kozel", "state.hpp").is_file()


def test_each_compiled_module_is_imported_under_its_own_name():
    """A wheel has them all in one library, and some share the last part of their names."""
    package = Path(trickbit.__file__).parent
    stubs = [stub.relative_to(package.parent) for stub in package.rglob("*.pyi")]
    names = {".".join(stub.with_suffix("").parts) for stub in stubs}
    assert {"trickbit.duel._state_core", "trickbit.kozel._state_core"} <= names
    for name in names:
        module = import_module(name)
        assert module.__name__ == module.__spec__.name == name
        assert module.__package__ == name.rpartition(".")[0]
        assert Path(module.__file__).is_file()
    assert len({import_module(name) for name in names}) == len(names)
    assert {name for name in sys.modules if ".trickbit_" in name} == set()


@pytest.mark.parametrize("name", ["trickbit._state_core", "trickbit.kozel.native", "json.native"])
def test_no_other_name_finds_a_compiled_module(name):
    assert find_spec(name) is None


def test_the_library_is_not_listed_as_a_module():
    for listed in pkgutil.iter_modules(trickbit.__path__):
        assert not listed.name.startswith("_modules")


def stored_values():
    rules = kozel.Rules.preset("tula")
    state = kozel.State(["QC AS", "6C KS", "8H 9S", "AH TS"], 0, "H", rules, (1,), history="AS")
    other = duel.State(["RJ 2C", "AS KH"], history="2C")
    cards = [Card("QC"), Hand("AS RJ"), Suit.HEARTS, kozel.Reason(3)]
    return [*cards, rules, duel.Rules(), state, state.view(1), other, other.view(1)]


def test_released_pickles_open():
    sample = Path(__file__).with_name("samples") / "values-1.pickle"
    assert pickle.loads(sample.read_bytes()) == stored_values()
