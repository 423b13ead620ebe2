"""What a game may add to the server, from a module `server/_<game>.py`. It need add nothing."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar

from fastapi import APIRouter
from pydantic import BaseModel

from trickbit._base.message import Message
from trickbit.server import _answers
from trickbit.server._errors import Refusal


class Extension:
    """The defaults. A game's module has a subclass of this name."""

    View: ClassVar[type[BaseModel]] = _answers.View  # the schema of a seat's view
    Catalogue: ClassVar[type[BaseModel] | None] = None  # of `catalogue`
    Review: ClassVar[type[BaseModel] | None] = None  # of `review`
    router: ClassVar[APIRouter] = APIRouter()  # its own routes, under /api/<game>
    slow_routes: ClassVar[tuple[str, ...]] = ()  # those that count as several requests
    repeats_deals: ClassVar[bool] = False  # so that a review is a hint for a later deal

    def catalogue(self) -> dict[str, Any]:
        """What the catalogue says of this game beside its bots."""
        return {}

    def admit(self, rules: Any) -> None:
        """Refuses rules under which a table would cost the server too much."""

    def beside_view(self, view: Any) -> dict[str, Any]:
        """What a page would otherwise need the rules for. A spectator's view has no `hand`."""
        return {}

    def review(
        self, moves: Iterator[tuple[Any, Any]], seat: int, think_ms: float
    ) -> dict[str, Any]:
        """A seat's look back at a finished deal, whose part of `Record.moves` is given."""
        raise Refusal("not_available", Message("no_review", "this game has no review"))


@cache
def extension_of(game: str) -> Extension:
    """The game's own extension, or else the defaults."""
    module = f"trickbit.server._{game}"
    kind: type[Extension] = import_module(module).Extension if find_spec(module) else Extension
    return kind()
