"""What a person who plays in a terminal is told, from one seat's view and the public events."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from trickbit._base.blocks import Block, Grid, Line, headers, score_text
from trickbit._base.errors import IllegalMove
from trickbit._base.language import YOU, said, show, tr
from trickbit._base.message import N_, counted, meant, phrase
from trickbit._base.scene import by_suit, shown
from trickbit._core.cards import Card
from trickbit._game import events
from trickbit._game.rules import RulesBase
from trickbit._game.view import Action

_CELL = 5
_IN_TEAMS = YOU, phrase("Left"), phrase("Partner"), phrase("Right")
_ALONE = YOU, phrase("Bot"), phrase("Other bot")


class Narrator:
    """Words that fit any game. A game overrides what it can say better.

    Every pair of scores has the person's own side first. The words are in the current language.
    """

    rules_in_brief: ClassVar[str] = ""
    card_value: ClassVar[str] = N_("your margin in points, this deal")  # what a hint's figures are
    # For `help`: the choices that may be typed, each with what it does.
    choices: ClassVar[Mapping[str, str]] = {}
    # By a refusal's code: its reason as it is said to the player, from the refusal's fields.
    reasons: ClassVar[Mapping[str, str]] = {
        "not_held": N_("you do not hold that card"),
        "must_follow": N_("{led} was led, and you must follow {suit}"),
    }

    def __init__(self, rules: RulesBase, seat: int) -> None:
        in_teams = rules.seats == 4
        around = _IN_TEAMS if in_teams else _ALONE
        self.rules: Any = rules
        self.names: list[str] = [
            around[(other - seat) % rules.seats] for other in range(rules.seats)
        ]
        self._own_side = rules.side(seat)
        self._in_teams = in_teams

    def goal(self) -> str:
        """What decides the match."""
        return tr("the higher score wins")

    def help(self) -> str:
        """The rules in a paragraph."""
        return tr(self.rules_in_brief)

    def tell(self, event: events.Event, view: Any) -> Iterator[Block]:
        """An event. `view` is the seat's latest, which may be later than the event."""
        if isinstance(event, events.DealBegan):
            title = tr("Deal {number}", number=event.number)
            yield Line(f"\n=== {title} ===", "bold")
        elif isinstance(event, events.Played):
            yield "  " + tr(
                meant("played", "{name:<7} {card}"),
                name=self.names[event.seat],
                card=show(event.card),
            )
        elif isinstance(event, events.TrickTaken):
            template = counted("points", "{who} took the trick: {points} points.")
            if event.points == 1:
                template = "{who} took the trick: 1 point."
            yield f"  {tr(template, who=self.names[event.winner], points=event.points)}\n"
        elif isinstance(event, events.DealEnded):
            yield Line(self.outcome(event.result, view), "bold", wrap=True)
        elif not isinstance(event, events.PlayBegan | events.MatchWon):
            yield event._sentence(self.names, shown)

    def outcome(self, result: Any, view: Any) -> str:
        """How a deal ended."""
        return tr(
            "Deal {number} is over. The match stands at {totals}.",
            number=result.number,
            totals=self.pair(result.totals),
        )

    def position(self, view: Any) -> Iterator[Block]:
        """The table and the hand of a seat that is on turn, with `numbered` marked."""
        yield Line(f"[{self.status(view)}]", "cyan")
        if view.trick:
            first = view.seat - len(view.trick)
            plays = (
                f"{said(self.names[first + i])} {show(card)}" for i, card in enumerate(view.trick)
            )
            yield labelled(tr("Table:"), ", ".join(plays))
        held = self.in_order(view)
        numbers = {action: f"({n})" for n, action in enumerate(self.numbered(view), 1)}
        cards_are_due = not numbers.keys().isdisjoint(held)
        faint = [show(card) for card in held if cards_are_due and card not in numbers]
        yield Line(_cells(tr("Hand:"), [show(card) for card in held]), "bold", dim=faint)
        if cards_are_due:
            yield _cells(tr("Play:"), [numbers.get(card, "") for card in held])
        yield from self.notes(view)
        if choices := [f"{n} {self.label(a)}" for a, n in numbers.items() if a not in held]:
            yield labelled(tr("Or:") if cards_are_due else tr("Play:"), "  ".join(choices))

    def status(self, view: Any) -> str:
        """The deal's number and the score."""
        if not view.results:
            return tr("Deal {number}", number=view.number)
        totals = self.pair(view.results[-1].totals)
        return tr("Deal {number}: {totals} before it", number=view.number, totals=totals)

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

    def refusal_of_line(self, view: Any, actions: Sequence[Action]) -> str | None:
        """Why several actions may not be made from one line, or None if they may."""
        return tr("play one card at a time")

    def label(self, action: Action) -> str:
        """An action for people."""
        return show(action) if isinstance(action, Card) else str(action)

    def refusal(self, error: IllegalMove) -> str:
        """Why an action is not allowed."""
        fields = {k: show(v) if isinstance(v, Card) else v for k, v in error.fields.items()}
        if error.code in self.reasons:
            return tr(self.reasons[error.code], **fields)
        return said(fields.get("cause", error))

    def score(self, results: Sequence[Any]) -> Grid:
        """The finished deals."""
        return Grid(headers(">deal | >total"), [(r.number, self.pair(r.totals)) for r in results])

    def ending(self, view: Any) -> Iterator[Block]:
        """Who won."""
        if view.winner is None:
            yield Line(tr("The match is drawn."), "bold")
        elif not self._in_teams:
            winner = YOU if view.winner == self._own_side else phrase("The bot")
            yield Line(tr("{who} won the match.", who=winner), "bold")
        else:
            yield Line(
                tr("{team} won the match.", team=self.team(view.winner)).capitalize(), "bold"
            )

    def pair(self, by_side: Sequence[int]) -> str:
        """Two scores, the person's own first."""
        return score_text((by_side[self._own_side], by_side[1 - self._own_side]))

    def team(self, side: int) -> str:
        """What a team is called."""
        return tr("your team") if side == self._own_side else tr("the other team")


def labelled(label: str, text: str) -> str:
    """A line of the position, whose text stands in one column with the others'."""
    return f"{label:<7} {text}"


def _cells(label: str, cells: list[str]) -> str:
    return labelled(label, "".join(cell.ljust(_CELL) for cell in cells)).rstrip()
