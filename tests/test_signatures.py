"""`inspect.signature`, and so `help` and editors, can describe everything that is public."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

import pytest

import trickbit
from trickbit import kozel
from trickbit._games import GAMES

MODULES = ["", ".native", *(f".{game}{part}" for game in GAMES for part in ("", ".batch"))]


def public(module):
    """Its functions and classes, and their methods. Python cannot describe an error's class."""
    for name in module.__all__:
        value = getattr(module, name)
        if callable(value) and not (inspect.isclass(value) and issubclass(value, Exception)):
            yield value
        if inspect.isclass(value) and value.__module__.startswith("trickbit"):
            for owner in value.__mro__:
                if owner.__module__.startswith("trickbit"):
                    members = (getattr(value, own) for own in vars(owner) if own[0] != "_")
                    yield from filter(inspect.isroutine, members)


@pytest.mark.parametrize("module", MODULES)
def test_everything_public_has_a_signature(module):
    for value in public(import_module(f"trickbit{module}")):
        assert "kwargs" not in inspect.signature(value).parameters, value


def stubbed_constructors():
    """Each public compiled class, with the arguments of its constructor in its stub."""
    package = Path(trickbit.__file__).parent
    known = [value for module in MODULES for value in public(import_module(f"trickbit{module}"))]
    for stub in sorted(package.rglob("*.pyi")):
        module = import_module(".".join(stub.relative_to(package.parent).with_suffix("").parts))
        for node in ast.parse(stub.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and getattr(module, node.name, None) in known:
                for method in node.body:
                    if getattr(method, "name", "") in ("__init__", "__new__"):
                        yield getattr(module, node.name), method.args


def test_a_compiled_class_has_the_signature_of_its_stub():
    found = dict(stubbed_constructors())
    assert {kozel.State, kozel.View, kozel.States, kozel.Sampler, trickbit.Hand} <= set(found)
    for kind, stub in found.items():
        wanted = [(argument.arg, False) for argument in stub.args[1:]]
        wanted += [(argument.arg, True) for argument in stub.kwonlyargs]
        given = inspect.signature(kind).parameters.values()
        assert [(each.name, each.kind is each.KEYWORD_ONLY) for each in given] == wanted, kind
    assert inspect.signature(kozel.State).parameters["trump"].default is trickbit.Suit.CLUBS
    assert inspect.getdoc(kozel.State).startswith("One deal in play")
