"""The battery that every listed game passes, and the toy game too."""

import pytest

from toy import TOY
from trickbit._games import GAMES


@pytest.fixture(params=[*GAMES.values(), TOY], ids=lambda game: game.name)
def game(request, monkeypatch):
    """Entering the toy in the list is all that is done for it."""
    monkeypatch.setitem(GAMES, request.param.name, request.param)
    return request.param
