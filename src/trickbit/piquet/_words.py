"""Piquet in a terminal: what a player is told, and the score sheet."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from trickbit._base.blocks import Block, Grid, Line
from trickbit._base.scene import by_suit, shown
from trickbit._core.cards import Hand
from trickbit._game import events, narrator, sheet
from trickbit._game.view import Action
from trickbit.piquet._actions import Choice
from trickbit.piquet._events import Discarded, Scored, Settled, TrickWon
from trickbit.piquet._match_view import DealResult, MatchView
from trickbit.piquet._position import ROLES

_ROWS = "blanche", "point", "sequence", "set", "rouge", "play", "cards", "bonus"
_LABELS: dict[Action, str] = {
    Choice.SHOW: "show the rest of the talon",
    Choice.LEAVE: "leave it face down",
}


class Narrator(narrator.Narrator):
    """Reminds the player of his discards, and of what he has seen of the other cards."""

    rules_in_brief = (
        "Elder puts out 1 to 5 cards, one at a time, and draws as many; younger may then take what "
        "is left. The longest suit (the point), the best run of three or more and the best three "
        "or four tens or higher are compared, and whoever has the better scores all of that class. "
        "Then follow suit if you can; there are no trumps. Each lead, each trick taken from the "
        "leader and the last trick count 1, and the most tricks 10. Reaching 30 before the other "
        "has scored adds 60 in hand, or 30 in the play."
    )
    reasons: ClassVar = {
        **narrator.Narrator.reasons,
        "must_count": "with carte blanche, first name your count, from take:1 to take:5",
        "must_choose": "first show the rest of the talon, or leave it",
        "too_few": "you must put out at least {least}",
        "too_many": "you may put out at most {most}, so now draw",
    }

    def goal(self) -> str:
        return f"the higher total after {self.rules.deals} deals wins"

    def tell(self, event: events.Event, view: MatchView) -> Iterator[Block]:
        if isinstance(event, TrickWon):
            yield f"  {self.names[event.winner]} took the trick.\n"
        elif not isinstance(event, Discarded | Settled):
            yield from super().tell(event, view)

    def outcome(self, result: DealResult, view: MatchView) -> str:
        gained, totals = self.pair(result.points), self.pair(result.totals)
        twice = ", counted twice" if result.weight > 1 else ""
        return f"Deal {result.number}: {gained}{twice}. The partie stands at {totals}."

    def status(self, view: MatchView) -> str:
        score = f"points {self.pair(view.points)}, tricks {self.pair(view.tricks)}"
        return (
            f"Deal {view.number}, {ROLES[view.deal.seat]}: {score}, total {self.pair(view.totals)}"
        )

    def notes(self, view: MatchView) -> Iterator[Block]:
        drawn = view.hand | view.history | view.known
        seen = [card for card in view.talon if card is not None and card not in drawn]
        lines = {"Out:": view.discards | seen, "Theirs:": view.known}
        yield from (f"{label:<8}{_by_suit(cards)}" for label, cards in lines.items() if cards)
        if view.may_exchange:
            least, most = view.may_exchange
            count = f"{least} to {most}" if least < most else most
            yield f"Put out {count}, one at a time, and then draw."

    def label(self, action: Action) -> str:
        return _LABELS.get(action) or super().label(action)

    def score(self, results: Sequence[DealResult]) -> Grid:
        rows = [(r.number, *map(self.pair, (r.tricks, r.points, r.totals))) for r in results]
        return Grid([">deal", ">tricks", ">points", ">total"], rows)

    def ending(self, view: MatchView) -> Iterator[Block]:
        yield from super().ending(view)
        if view.won and any(view.won):
            yield Settled(view.won, view.rubicon)._sentence(self.names, shown)


class ScoreSheet(sheet.ScoreSheet):
    """Counts the tricks, and ends each deal with its points by kind."""

    columns = ("taken by", ">tricks")
    unsaid = (*sheet.ScoreSheet.unsaid, Discarded, Settled)

    def resumed(self) -> str:
        start = self.match.start
        return "Resumed at deal {}, from {}-{}.".format(start.deal, *start.totals)

    def deal(self, happened: Sequence[events.Event]) -> Iterator[Block]:
        # What younger shows after the first lead is told with the other declarations.
        yield from super().deal(sorted(happened, key=_is_of_the_play))
        for event in happened:
            if isinstance(event, events.DealEnded):
                pairs = {row: getattr(event.result, row) for row in _ROWS}
                parts = ["{} {}-{}".format(row, *pair) for row, pair in pairs.items() if any(pair)]
                yield Line(f"By kind: {', '.join(parts)}.", wrap=True)

    def scored(self, trick: TrickWon) -> list[object]:
        self._taken[trick.winner] += 1
        return [self.names[trick.winner], "{}-{}".format(*self._taken)]

    def ending(self, verdict: str) -> Iterator[Block]:
        yield from super().ending(verdict)
        if settled := self.payout():
            yield settled._sentence(self.names, shown)

    def payout(self) -> Settled | None:
        return next((event for event in self.match.events if isinstance(event, Settled)), None)


def _is_of_the_play(event: events.Event) -> bool:
    if isinstance(event, Scored):
        return event.kind in ("pique", "cards", "capot")
    return isinstance(event, events.Played | TrickWon | events.DealEnded)


def _by_suit(cards: Hand) -> str:
    return shown(card for run in by_suit(cards) for card in run)
