"""The list of games. All that lies above it finds a game here, and names none."""

from trickbit._base import checks
from trickbit._base.errors import as_data
from trickbit._game.game import Game
from trickbit._game.rules import RulesBase, Start, field_names
from trickbit.duel._game import DUEL
from trickbit.kozel._game import KOZEL
from trickbit.piquet._game import PIQUET

# The first is the one that a command takes when it is given none.
GAMES = {game.name: game for game in (KOZEL, DUEL, PIQUET)}


def named(name: object) -> Game:
    """The game of this name, in whatever case it was typed."""
    return GAMES[checks.one_of(name, "game", GAMES)]


def require_storable(rules: RulesBase, start: Start | None) -> None:
    """Refuses a subclass whose options a file would keep, and the game could not read back."""
    game = named(rules.game)
    with as_data(f"a {type(rules).__name__} cannot be stored"):
        game.Rules.from_dict(rules.to_dict())
    if isinstance(start, game.Start):
        with as_data(f"a {type(start).__name__} cannot be stored"):
            checks.refuse_unknown(field_names(start), field_names(game.Start))


def rules_of(game: object) -> RulesBase:
    """The rules themselves, or the default rules of the game with this name."""
    if isinstance(game, str):
        return named(game).Rules()
    if not isinstance(game, RulesBase):
        raise TypeError(f"expected the rules or the name of a game, not {checks.brief(game)}")
    return game
