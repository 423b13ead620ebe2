"""What an episode is: the options that all the environments share."""

from dataclasses import dataclass
from typing import TypedDict

from trickbit import duel, kozel
from trickbit._base import checks
from trickbit._base.arguments import SuitLike
from trickbit._base.suit import Suit
from trickbit.envs._observation import game_name
from trickbit.kozel._objective import Objective, is_penalty
from trickbit.kozel._odds import require_dealable
from trickbit.kozel._rules import setup_of
from trickbit.kozel._rules_core import Setup

# In the units of each game's `search` bot: a millisecond or less for a card.
_DEFAULT_COUNT = {"kozel": 100, "duel": 3000}


def budget(game: str, count: object) -> int:
    """The work that a searching bot may spend on a card."""
    return _DEFAULT_COUNT[game] if count is None else checks.integer(count, "count", 1, 2**56)


class KozelOptions(TypedDict, total=False):
    """The keyword arguments with which every environment sets up Kozel's deals.

    Attributes:
        rules: Gives the deck, the re-deal policy and the penalties. None is the preset `default`.
        trump: A suit, clubs by default, or "random" for each deal to draw its own.
        bar: Whether the team that does not lead first is barred, as in a match; True by default.
        objective: The reward: "penalty", the default, or "points".
    """

    rules: kozel.Rules | None
    trump: SuitLike
    bar: bool
    objective: Objective


@dataclass(frozen=True)
class Episodes:
    """Checked options. `trumps` is empty for Duel."""

    rules: kozel.Rules | None = None
    trumps: tuple[Suit, ...] = ()
    bar: bool = False
    by_penalty: bool = False

    @classmethod
    def of(cls, game: str, options: KozelOptions) -> "Episodes":
        known = KozelOptions.__annotations__ if game_name(game) == "kozel" else {}
        for name in options:
            if name not in known:
                choices = ", ".join(known) or "none of its own"
                raise TypeError(f"{game} has no option {name!r}; it takes {choices}")
        if game == "duel":
            return cls()
        by_penalty = is_penalty(options.get("objective", "penalty"))
        trump = options.get("trump", Suit.CLUBS)
        trumps = list(Suit) if isinstance(trump, str) and trump == "random" else [trump]
        setups = [setup_of(options.get("rules"), suit) for suit in trumps]
        for setup in setups:
            require_dealable(setup)
        rules = setups[0].source if by_penalty else setups[0].source.replace(catch_penalty=0)
        bar = checks.flag(options.get("bar", True), "bar")
        return cls(rules, tuple(setup.trump for setup in setups), bar, by_penalty)

    def setups(self) -> tuple[Setup, ...]:
        return tuple(setup_of(self.rules, suit) for suit in self.trumps)

    def reward(self, end: kozel.State | duel.State, seat: int) -> float:
        """What a finished deal is worth to a seat: the value of a playout with nothing to play."""
        if isinstance(end, duel.State):
            return float(duel.batch.playouts(end, 1, 0, player=seat)[0])
        objective: Objective = "penalty" if self.by_penalty else "points"
        return float(kozel.batch.playouts(end, 1, 0, objective, seat % 2)[0])

    def worst_reward(self) -> float:
        """No deal is worth less."""
        if self.rules is None:
            return -260.0
        return -float(max(6, self.rules.catch_penalty)) if self.by_penalty else 0.0
