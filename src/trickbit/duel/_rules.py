"""The options of a Duel match, and where one resumes."""

from dataclasses import dataclass
from typing import ClassVar

from trickbit._base import checks
from trickbit._base.once import made_once
from trickbit._core.cards import ALL_CARDS, Hand
from trickbit._game import rules as base
from trickbit._game.rules import RulesBase, changed_options

LARGEST_TALLY = 10**15  # a payout stays exact in JSON, whatever reads it


@made_once
@dataclass(frozen=True, kw_only=True)
class Start(base.Start):
    """Where a match resumes.

    Attributes:
        deal: The number of the next deal, which places it in the four-deal cycle.
        points: By player.
        bonus: By player.
        leader: Who leads that deal, under `carry_lead`. None is the holder of the red joker.
    """

    __module__ = "trickbit.duel"

    points: tuple[int, int] = (0, 0)
    bonus: tuple[int, int] = (0, 0)
    leader: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("points", "bonus"):
            object.__setattr__(self, name, checks.pair(getattr(self, name), name, LARGEST_TALLY))
        if self.leader is not None:
            object.__setattr__(self, "leader", checks.integer(self.leader, "leader", 0, 1))


@made_once
@dataclass(frozen=True, kw_only=True)
class Rules(RulesBase):
    """The options of a Duel match.

    Attributes:
        target: The points that win the match.
        reshuffle: Each cycle of four deals has two fresh shuffles. If False, deals 1 to 4 repeat.
        carry_lead: The lead alternates across deals too. If False, the red joker's holder leads.
    """

    __module__ = "trickbit.duel"

    game: ClassVar[str] = "duel"
    seats: ClassVar[int] = 2

    target: int = 1000
    reshuffle: bool = True
    carry_lead: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "target", checks.integer(self.target, "target", 1, LARGEST_TALLY))
        for name in ("reshuffle", "carry_lead"):
            object.__setattr__(self, name, checks.flag(getattr(self, name), name))

    @property
    def deck(self) -> Hand:
        """All the cards."""
        return ALL_CARDS

    def __repr__(self) -> str:
        return f"duel.Rules({changed_options(self)})"
