"""The games, for code that serves any of them."""

from types import ModuleType

from trickbit import duel, kozel
from trickbit._base import checks
from trickbit._base.checks import one_of
from trickbit._core.cards import ALL_CARDS, Hand

Rules = kozel.Rules | duel.Rules
Start = kozel.Start | duel.Start
Match = kozel.Match | duel.Match
MatchView = kozel.MatchView | duel.MatchView

GAMES: dict[str, ModuleType] = {"kozel": kozel, "duel": duel}


def rules_of(game: object) -> Rules:
    """The rules themselves, or the default rules of the game with this name."""
    if isinstance(game, str):
        game = GAMES[one_of(game, "game", GAMES)].Rules()
    if not isinstance(game, Rules):
        raise TypeError(f"expected the rules or the name of a game, not {checks.brief(game)}")
    return game


def deck_of(rules: Rules) -> Hand:
    """The cards that these rules deal."""
    return rules.deck if isinstance(rules, kozel.Rules) else ALL_CARDS


def side_of(seat: int) -> int:
    """A seat's team in Kozel, and the player in Duel."""
    return seat % 2
