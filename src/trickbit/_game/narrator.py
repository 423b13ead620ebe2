"""What a person who plays in a terminal is told, from one seat's view and the public events."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from trickbit._base.blocks import Block, Grid, Line
from trickbit._base.errors import IllegalMove
from trickbit._base.scene import by_suit, shown
from trickbit._core.cards import Card
from trickbit._game import events
from trickbit._game.rules import RulesBase
from trickbit._game.view import Action

_CELL = 5


class Narrator:
    """Words that fit any game. A game overrides what it can say better.

    Every pair of scores has the person's own side first.
    """

    rules_in_brief: ClassVar[str] = ""
    card_value: ClassVar[str] = "your margin in points"  # what a hint's figures are
    # By a refusal's code: its reason as it is said to the player, from the refusal's fields.
    reasons: ClassVar[Mapping[str, str]] = {
        "not_held": "you do not hold that card",
        "must_follow": "{led} was led, and you must follow {suit}",
    }

    def __init__(self, rules: RulesBase, seat: int) -> None:
        in_teams = rules.seats == 4
        around = ["You", "Left", "Partner", "Right"] if in_teams else ["You", "Bot", "Other bot"]
        self.rules: Any = rules
        self.names = [around[(other - seat) % rules.seats] for other in range(rules.seats)]
        self._own_side = rules.side(seat)
        self._sides = ("your team", "the other team") if in_teams else ("you", "the bot")

    def goal(self) -> str:
        """What decides the match."""
        return "the higher score wins"

    def help(self) -> str:
        """The rules in a paragraph."""
        return self.rules_in_brief

    def tell(self, event: events.Event, view: Any) -> Iterator[Block]:
        """An event. `view` is the seat's latest, which may be later than the event."""
        if isinstance(event, events.DealBegan):
            yield Line(f"\n=== Deal {event.number} ===", "bold")
        elif isinstance(event, events.Played):
            yield f"  {self.names[event.seat]:<7} {event.card.show()}"
        elif isinstance(event, events.TrickTaken):
            points = "1 point" if event.points == 1 else f"{event.points} points"
            yield f"  {self.names[event.winner]} took the trick: {points}.\n"
        elif isinstance(event, events.DealEnded):
            yield Line(self.outcome(event.result, view), "bold", wrap=True)
        elif not isinstance(event, events.PlayBegan | events.MatchWon):
            yield event._sentence(self.names, shown)

    def outcome(self, result: Any, view: Any) -> str:
        """How a deal ended."""
        return f"Deal {result.number} is over. The match stands at {self.pair(result.totals)}."

    def position(self, view: Any) -> Iterator[Block]:
        """The table and the hand of a seat that is on turn, with `numbered` marked."""
        yield Line(f"[{self.status(view)}]", "cyan")
        if view.trick:
            first = view.seat - len(view.trick)
            plays = (f"{self.names[first + i]} {card.show()}" for i, card in enumerate(view.trick))
            yield f"Table:  {', '.join(plays)}"
        held = self.in_order(view)
        numbers = {action: f"({n})" for n, action in enumerate(self.numbered(view), 1)}
        cards_are_due = not numbers.keys().isdisjoint(held)
        faint = [card.show() for card in held if cards_are_due and card not in numbers]
        yield Line(_cells("Hand:", [card.show() for card in held]), "bold", dim=faint)
        if cards_are_due:
            yield _cells("Play:", [numbers.get(card, "") for card in held])
        yield from self.notes(view)
        if choices := [f"{n} {self.label(a)}" for a, n in numbers.items() if a not in held]:
            yield f"{'Or:' if cards_are_due else 'Play:':<8}{'  '.join(choices)}"

    def status(self, view: Any) -> str:
        """The deal's number and the score."""
        totals = f": {self.pair(view.results[-1].totals)} before it" if view.results else ""
        return f"Deal {view.number}{totals}"

    def in_order(self, view: Any) -> list[Card]:
        """The hand as a player holds it."""
        return [card for run in by_suit(view.hand) for card in run]

    def notes(self, view: Any) -> Iterator[Block]:
        """What the seat on turn should know about its choice."""
        yield from ()

    def numbered(self, view: Any) -> list[Action]:
        """The legal actions that may be typed by their numbers, from 1."""
        legal = view.legal()
        cards = [card for card in self.in_order(view) if card in legal]
        return [*cards, *(action for action in legal if not isinstance(action, Card))]

    def label(self, action: Action) -> str:
        """An action for people."""
        return action.show() if isinstance(action, Card) else str(action)

    def refusal(self, error: IllegalMove) -> str:
        """Why an action is not allowed."""
        fields = {k: v.show() if isinstance(v, Card) else v for k, v in error.fields.items()}
        if error.code in self.reasons:
            return self.reasons[error.code].format_map(fields)
        return str(fields.get("cause", error))

    def score(self, results: Sequence[Any]) -> Grid:
        """The finished deals."""
        return Grid([">deal", ">total"], [(r.number, self.pair(r.totals)) for r in results])

    def ending(self, view: Any) -> Iterator[Block]:
        """Who won."""
        if view.winner is None:
            yield Line("The match is drawn.", "bold")
        else:
            yield Line(f"{self.side(view.winner).capitalize()} won the match.", "bold")

    def pair(self, by_side: Sequence[int]) -> str:
        """Two scores, the person's own first."""
        return f"{by_side[self._own_side]}-{by_side[1 - self._own_side]}"

    def side(self, side: int) -> str:
        """What a side is called."""
        return self._sides[side != self._own_side]


def _cells(label: str, cells: list[str]) -> str:
    return (label.ljust(8) + "".join(cell.ljust(_CELL) for cell in cells)).rstrip()
