"""The list of games. All that lies above it finds a game here, and names none."""

from trickbit._base import checks
from trickbit._game.game import Game
from trickbit._game.rules import RulesBase
from trickbit.duel._game import DUEL
from trickbit.kozel._game import KOZEL
from trickbit.piquet._game import PIQUET

# The first is the one that a command takes when it is given none.
GAMES = {game.name: game for game in (KOZEL, DUEL, PIQUET)}


def named(name: object) -> Game:
    """The game of this name, in whatever case it was typed."""
    return GAMES[checks.one_of(name, "game", GAMES)]


def rules_of(game: object) -> RulesBase:
    """The rules themselves, or the default rules of the game with this name."""
    if isinstance(game, str):
        return named(game).Rules()
    if not isinstance(game, RulesBase):
        raise TypeError(f"expected the rules or the name of a game, not {checks.brief(game)}")
    return game
