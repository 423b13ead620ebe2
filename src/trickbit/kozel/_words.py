"""Kozel in a terminal: what a player is told, and the score sheet."""

from collections.abc import Iterator, Sequence

from trickbit._base.blocks import Block, Grid, Line
from trickbit._base.scene import shown
from trickbit._base.suit import Suit
from trickbit._core.cards import Card
from trickbit._game import narrator, sheet
from trickbit._game.events import Event, TrickTaken
from trickbit._game.view import Action
from trickbit.kozel._choice import Choice
from trickbit.kozel._events import Answered, Caught, DealResult, Fined, Redealt
from trickbit.kozel._match_view import MatchView
from trickbit.kozel._redeal import explain
from trickbit.kozel._rules_core import setup_of
from trickbit.kozel._scene import in_order

_RULES = (
    "Play goes You, Left, Partner, Right. The trumps, highest first, are {} and then the trump "
    "suit. Follow a trump with a trump and a plain card with its suit, if you can. A suit ranks "
    "A 10 K 9 8 7 6. An ace is worth 11, a ten 10, a king 4, a queen 3 and a jack 2. The team with "
    "fewer of the 120 points takes 2, 4 or 6 penalties."
)
_AFTER_EGGS = {"double": ", and the next is doubled", "add": ", and the next is 2 more"}


class Narrator(narrator.Narrator):
    """Adds trumps, re-deals, catches and eggs."""

    card_value = "their penalty less yours"
    reasons = {  # noqa: RUF012
        **narrator.Narrator.reasons,
        "first_lead": "the deal must open with {card}",
        "barred": "your team is barred from leading a trump while you hold a plain card",
        "trump_due": "you must name the trump",
        "answer_due": "you must answer about a re-deal",
        "no_reason": "your hand gives no reason",
    }

    def goal(self) -> str:
        return f"{self.rules.target} penalties lose"

    def help(self) -> str:
        setup = setup_of(self.rules, Suit.CLUBS)
        rules = _RULES.format(shown(in_order(setup.permanent, Suit.CLUBS, self.rules)))
        catch = f" If {setup.top_card.show()} meets the other team's Q♣ in a trick, she is caught."
        return rules + catch if self.rules.catch_penalty else rules

    def tell(self, event: Event, view: MatchView) -> Iterator[Block]:
        if isinstance(event, Caught):
            team = self.side(event.team)
            yield Line(f"  A catch! The Q♣ of {team} fell to the top card.\n", "bold")
        elif isinstance(event, Fined):
            team = self.side(event.team)
            yield Line(f"For the re-deals, {team} takes {event.penalty}.", "yellow")
        elif isinstance(event, Redealt):
            yield Line("Re-deal: the cards go back into the deck and are dealt again.", "yellow")
        elif not isinstance(event, Answered):
            yield from super().tell(event, view)

    def outcome(self, result: DealResult, view: MatchView) -> str:
        loser, is_catch = result._loser, result.caught_team is not None
        if result.is_eggs:
            why = f"eggs. Nobody takes a penalty{_AFTER_EGGS.get(self.rules.eggs, '')}"
        else:
            cause = "the catch" if is_catch else f"{result.points[loser]} points"
            why = f"for {cause}, {self.side(loser)} takes {result.penalties[loser]}"
            after_eggs = any(r.is_eggs and r.number == result.number - 1 for r in view.results)
            if after_eggs and self.rules.eggs in _AFTER_EGGS:
                why += " (raised by eggs)"
        points = "" if is_catch else f"{self.pair(result.points)}; "
        return f"Deal {result.number}: {points}{why}. Penalties: {self.pair(result.totals)}."

    def status(self, view: MatchView) -> str:
        trump = "" if view.trump is None else f"trump {view.trump.sign}, "
        scores = f"points {self.pair(view.points)}, penalties {self.pair(view.penalties)}"
        return f"Deal {view.number}: {trump}{scores}{', raised by eggs' if view.eggs else ''}"

    def in_order(self, view: MatchView) -> list[Card]:
        return in_order(view.hand, view.trump or Suit.CLUBS, view.rules)

    def notes(self, view: MatchView) -> Iterator[Block]:
        if view.phase == "trump":
            yield "Name the trump."
        elif view.phase == "redeal":
            for evidence in explain(view.hand, view.trump or Suit.CLUBS, view.rules):
                yield Line(evidence.sentence, wrap=True)
            yield (
                "You may claim a re-deal." if view.reasons else "You have no reason for a re-deal."
            )
        elif view.deal and view.deal.first_lead is not None and not view.history:
            yield f"The deal must open with {view.deal.first_lead.show()}."
        elif not view.trick and len(view.legal()) < len(view.hand):
            yield "Your team may not lead a trump while you hold a plain card."

    def label(self, action: Action) -> str:
        if isinstance(action, Choice) and action.suit is not None:
            return f"{action.suit.name.lower()} {action.suit.sign}"
        return super().label(action)

    def score(self, results: Sequence[DealResult]) -> Grid:
        def row(result: DealResult) -> tuple[object, ...]:
            points = self.pair(result.points) if result.caught_team is None else "catch"
            penalties = self.pair(result.penalties), self.pair(result.totals)
            return result.number, result.trump.sign, points, *penalties

        return Grid([">deal", "trump", ">points", ">penalties", ">total"], list(map(row, results)))


class ScoreSheet(sheet.ScoreSheet):
    """Adds catches and penalties."""

    columns = ("taken by", ">points", ">teams")
    unsaid = (*sheet.ScoreSheet.unsaid, Answered)

    def resumed(self) -> str:
        start = self.match.start
        return "Resumed at deal {}, from {}-{}.".format(start.deal, *start.penalties)

    def scored(self, trick: TrickTaken | Caught) -> list[object]:
        return ["nobody: Q♣ is caught"] if isinstance(trick, Caught) else super().scored(trick)

    def ending(self, verdict: str) -> Iterator[Block]:
        if self.match.is_over:
            verdict += " Penalties: {}-{}.".format(*self.match.penalties)
        return super().ending(verdict)
