"""What tells a journal that a bot is the one that it began with."""

import hashlib
import inspect
import io
import os
import pickle
from functools import partial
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
        _Describer(content).dump([factory, _code_of(code), given, files])
    except Exception:  # pickling runs the user's code, which may raise anything
        return os.urandom(8).hex()
    return hashlib.sha256(content.getvalue()).hexdigest()[:16]


def _digest(path: str | os.PathLike[str]) -> bytes:
    if not os.path.isfile(path):
        return b""
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _code_of(made: Any) -> list[Any]:
    """A function's code and the values bound to it, or a class's methods and constants."""
    if str(made.__module__).partition(".")[0] in ("trickbit", "builtins"):
        return []
    if isinstance(made, FunctionType):
        made = inspect.unwrap(made)  # a decorator's own code says nothing of the bot
        cells = zip(made.__code__.co_freevars, made.__closure__ or (), strict=True)
        bound = [cell.cell_contents for name, cell in cells if name != "__class__"]
        used = [made.__globals__.get(name) for name in made.__code__.co_names]
        constants = [value for value in used if isinstance(value, _PLAIN)]
        others = [value for value in bound if value is not made]
        return [made.__code__, made.__defaults__, made.__kwdefaults__, others, constants]
    members = [
        (name, _code_of(value) if isinstance(value, FunctionType) else value)
        for name, member in vars(made).items()
        if isinstance(value := getattr(member, "__func__", member), (FunctionType, *_PLAIN))
        and name not in _INCIDENTAL
    ]
    package = made.__module__.partition(".")[0]
    bases = [base for base in made.__bases__ if base.__module__.partition(".")[0] == package]
    return [members, *map(_code_of, bases)]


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
        return [thing.__module__, thing.__qualname__, _code_of(thing) if is_new else None]
