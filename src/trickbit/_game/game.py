"""A game, as the layers above it see it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase
from trickbit._core.cards import Card
from trickbit._game import events, learning, match, narrator, rules, sheet
from trickbit._game.advice import Advice, Adviser
from trickbit._game.bots import BotFactory, Budget, RandomBot
from trickbit._game.record import RecordBody
from trickbit._game.view import MatchView

Part = TypeVar("Part")


@dataclass(frozen=True, kw_only=True)
class Game:
    """All that a game gives. Only its match and its record's body have no default.

    Attributes:
        Match: Its matches, whose class also names its rules and its start.
        record: Writes and reads the deals of its records.
        bots: The built-in bots by name.
        advise: Values the cards of a view. Without it, a hint is a bot's choice.
        advise_at: Does so for the view of a single deal, given the match's score as a `Start`.
        Narrator: Tells a person in a terminal what happens.
        ScoreSheet: Lays out a recorded match.
        unit: What a deal's result counts.
        margin: How `Match.standing` compares two bots.
        payout: What the winner of a finished match is paid, in a game that is played for stakes.
        rejections: The deals of a match that did not stand, each with its evidence.
        role: Its word for a seat.
        title: Its name for people, marked for the catalogues.
        encoding: Its observations and the numbers of its actions.
        episodes: Its deals in the environments, which need the encoding too.
        solved_deals: Its deals in datasets.
        tree: Its deals in OpenSpiel, which needs the encoding too.
    """

    Match: type[match.Match]
    record: RecordBody
    bots: Mapping[str, BotFactory] = field(default_factory=lambda: {"random": RandomBot})
    advise: Adviser | None = None
    advise_at: Callable[[Any, Any, int, Budget], Advice] | None = None
    Narrator: type[narrator.Narrator] = narrator.Narrator
    ScoreSheet: type[sheet.ScoreSheet] = sheet.ScoreSheet
    unit: str = "points"
    margin: str = "the bot's points less the other's"
    payout: Callable[[Any], int] | None = None
    rejections: Callable[[Any], tuple[Any, ...]] = lambda match: ()
    role: str = "seat"
    title: str = ""
    encoding: learning.Encoding | None = None
    episodes: type[learning.Episodes] | None = None
    solved_deals: learning.SolvedDeals | None = None
    tree: type[learning.Tree] | None = None

    @property
    def name(self) -> str:
        """The name in files and commands."""
        return self.Match.game

    @property
    def heading(self) -> str:
        """The name for people, which is a template."""
        return self.title or self.name.title()

    @property
    def Rules(self) -> type[rules.RulesBase]:
        """The class of its rules."""
        return self.Match._Rules

    @property
    def Start(self) -> type[rules.Start]:
        """The class that says where a match resumes."""
        return self.Match._Start

    @property
    def usual_bot(self) -> str:
        """The bot that plays and gives hints where none is named."""
        return "search" if "search" in self.bots else next(iter(self.bots))

    def seat_names(self, seats: int) -> list[str]:
        """What seats without a name are called."""
        if self.role == "player":
            return [phrase("Player {seat}", seat=seat) for seat in range(seats)]
        return events.seat_names(seats)

    def values_cards(self, view: MatchView) -> bool:
        """Whether `advise` can help the seat on turn, which it can with a choice among cards."""
        return self.advise is not None and all(isinstance(a, Card) for a in view.legal())

    def needed(self, part: Part | None, what: str) -> Part:
        """One of its optional parts, which `what` names if it has none."""
        if part is None:
            raise TrickbitError(f"{self.name} has no {what}")
        return part

    def bot_named(self, name: object) -> str:
        """The name of one of its bots, in whatever case it was typed."""
        if not isinstance(name, str):
            raise TypeError(f"a bot's name must be text, not {checks.brief(name)}")
        if (known := name.strip().lower()) not in self.bots:
            bots = ", ".join(self.bots)
            raise TrickbitError(
                phrase(
                    "{game} has no bot {given}; its bots are {bots}",
                    game=self.name,
                    given=checks.brief(name),
                    bots=bots,
                )
            )
        return known
