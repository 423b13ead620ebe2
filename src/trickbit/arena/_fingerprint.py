"""What tells a journal that a bot is the one that it began with."""

import hashlib
import inspect
import io
import os
import pickle
from functools import partial
from itertools import chain
from types import CodeType, FunctionType
from typing import Any

from trickbit.arena._player import Player

_PLAIN = (bool, int, float, str, bytes, tuple, type(None))
_INCIDENTAL = "__doc__", "__module__", "__firstlineno__", "__static_attributes__"


def fingerprint(player: Player) -> str:
    """A hash of the factory's own code, what it holds, its options and the files that those name.

    A bot that cannot be described gets a new one each time, so that no journal is taken for its.
    """
    if player.is_built_in:
        return ""
    factory, given = player.factory, list((player.entrant.options or {}).items())
    while isinstance(factory, partial):
        given += [*enumerate(factory.args), *factory.keywords.items()]  # type: ignore[list-item]
        factory = factory.func
    made = getattr(factory, "__func__", factory)
    code = made if isinstance(made, type | FunctionType) else type(made)
    content = io.BytesIO()
    try:
        files = [_digest(value) for _, value in given if isinstance(value, str | os.PathLike)]
        _Describer(content).dump([factory, _code_of(code, set()), given, files])
    except Exception:  # pickling runs the user's code, which may raise anything
        return os.urandom(8).hex()
    return hashlib.sha256(content.getvalue()).hexdigest()[:16]


def _digest(path: str | os.PathLike[str]) -> bytes:
    if not os.path.isfile(path):
        return b""
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _code_of(made: Any, seen: set[Any]) -> list[Any]:
    """A function's or a class's code and constants, and that of the neighbours that it names."""
    if made in seen or str(made.__module__).partition(".")[0] in ("trickbit", "builtins"):
        return []
    seen.add(made)
    return _function(made, seen) if isinstance(made, FunctionType) else _class(made, seen)


def _function(made: Any, seen: set[Any]) -> list[Any]:
    made = inspect.unwrap(made)  # a decorator's own code says nothing of the bot
    cells = zip(made.__code__.co_freevars, made.__closure__ or (), strict=True)
    bound = [cell.cell_contents for name, cell in cells if name != "__class__"]
    used = [made.__globals__.get(name) for name in _names(made.__code__)]
    constants = [value for value in used if isinstance(value, _PLAIN)]
    others = [value for value in bound if value is not made]
    neighbours = [
        _code_of(value, seen)
        for value in used
        if isinstance(value, type | FunctionType) and value.__module__ == made.__module__
    ]
    return [made.__code__, made.__defaults__, made.__kwdefaults__, others, constants, neighbours]


def _names(code: CodeType) -> list[str]:
    """The names that some code uses, with those of its lambdas and comprehensions."""
    inner = (_names(value) for value in code.co_consts if isinstance(value, CodeType))
    return [*code.co_names, *chain.from_iterable(inner)]


def _class(made: type, seen: set[Any]) -> list[Any]:
    members = [
        (name, _code_of(value, seen) if isinstance(value, FunctionType) else value)
        for name, member in vars(made).items()
        if isinstance(value := getattr(member, "__func__", member), (FunctionType, *_PLAIN))
        and name not in _INCIDENTAL
    ]
    package = made.__module__.partition(".")[0]
    bases = [base for base in made.__bases__ if base.__module__.partition(".")[0] == package]
    return [members, *(_code_of(base, seen) for base in bases)]


class _Describer(pickle.Pickler):
    """Writes, never to be read back, even what has no name to be imported by."""

    def __init__(self, content: io.BytesIO) -> None:
        super().__init__(content, 5)
        self.fast = True  # no memo, which would tell equal objects from identical ones
        self._seen: set[int] = set()

    def persistent_id(self, thing: Any) -> Any:
        if isinstance(thing, set | frozenset):  # their order changes from run to run
            return sorted(map(repr, thing))
        if isinstance(thing, CodeType):
            return [thing.co_code, list(thing.co_consts), thing.co_names]
        if not isinstance(thing, type | FunctionType):
            return getattr(thing, "__name__", None) if type(thing) is type(os) else None
        is_new = "<" in thing.__qualname__ and id(thing) not in self._seen
        self._seen.add(id(thing))
        return [thing.__module__, thing.__qualname__, _code_of(thing, set()) if is_new else None]
