"""Kozel in a terminal: what a player is told, and the score sheet."""

from collections.abc import Iterator, Sequence

from trickbit._base.blocks import Block, Grid, Line, headers, score_text
from trickbit._base.language import said, show, tr
from trickbit._base.message import N_, counted
from trickbit._base.scene import shown
from trickbit._base.suit import Suit, suit_name
from trickbit._core.cards import Card
from trickbit._game import narrator, sheet
from trickbit._game.events import Event, TrickTaken
from trickbit._game.view import Action
from trickbit.kozel._choice import Choice
from trickbit.kozel._events import Answered, Caught, DealResult, Fined, Redealt
from trickbit.kozel._match_view import MatchView
from trickbit.kozel._redeal import explain
from trickbit.kozel._rule_words import LABELS, options_shown, ranks_of
from trickbit.kozel._rules_core import setup_of
from trickbit.kozel._scene import in_order

_RULES = N_(
    "Play goes You, Left, Partner, Right. The trumps, highest first, are {trumps} and then the "
    "trump suit. Follow a trump with a trump and a plain card with its suit, if you can. A suit "
    "ranks {ranks}. An ace is worth 11, a ten 10, a king 4, a queen 3 and a jack 2. The "
    "team with fewer of the 120 points takes 2, 4 or 6 penalties."
)
_AFTER_EGGS = {
    "double": N_("eggs. Nobody takes a penalty, and the next is doubled"),
    "add": N_("eggs. Nobody takes a penalty, and the next is 2 more"),
}
_LABELS: dict[Action, str] = {Choice.CLAIM: N_("claim"), Choice.WAIVE: N_("waive")}


class Narrator(narrator.Narrator):
    """Adds trumps, re-deals, catches and eggs."""

    card_value = N_("their penalty less yours, this deal")
    reasons = {  # noqa: RUF012
        **narrator.Narrator.reasons,
        "first_lead": N_("the deal must open with {card}"),
        "barred": N_("your team is barred from leading a trump while you hold a plain card"),
        "trump_due": N_("you must name the trump"),
        "answer_due": N_("you must answer about a re-deal"),
        "no_reason": N_("your hand gives no reason"),
    }

    def goal(self) -> str:
        return tr(counted("target", "{target} penalties lose"), target=self.rules.target)

    def help(self) -> str:
        setup = setup_of(self.rules, Suit.CLUBS)
        trumps = in_order(setup.permanent, Suit.CLUBS, self.rules)
        plain = in_order(self.rules.deck - setup.trumps, Suit.CLUBS, self.rules)
        spades = (card for card in plain if card.suit is Suit.SPADES)
        rules = tr(_RULES, trumps=shown(trumps), ranks=ranks_of(spades))
        catch = tr(
            "If {top} meets the other team's Q♣ in a trick, she is caught.",
            top=show(setup.top_card),
        )
        return f"{rules} {catch}" if self.rules.catch_penalty else rules

    def tell(self, event: Event, view: MatchView) -> Iterator[Block]:
        if isinstance(event, Caught):
            news = tr("A catch! The Q♣ of {team} fell to the top card.", team=self.team(event.team))
            yield Line(f"  {news}\n", "bold")
        elif isinstance(event, Fined):
            template = counted("penalty", "For the re-deals, {team} takes {penalty}.")
            yield Line(tr(template, team=self.team(event.team), penalty=event.penalty), "yellow")
        elif isinstance(event, Redealt):
            yield Line(
                tr("Re-deal: the cards go back into the deck and are dealt again."), "yellow"
            )
        elif not isinstance(event, Answered):
            yield from super().tell(event, view)

    def outcome(self, result: DealResult, view: MatchView) -> str:
        loser, is_catch = result._loser, result.caught_team is not None
        if result.is_eggs:
            why = tr(_AFTER_EGGS.get(self.rules.eggs, N_("eggs. Nobody takes a penalty")))
        else:
            points = tr(counted("points", "{points} points"), points=result.points[loser])
            why = tr(
                counted("penalty", "for {cause}, {team} takes {penalty}"),
                cause=tr("the catch") if is_catch else points,
                team=self.team(loser),
                penalty=result.penalties[loser],
            )
            after_eggs = any(r.is_eggs and r.number == result.number - 1 for r in view.results)
            if after_eggs and self.rules.eggs in _AFTER_EGGS:
                why = tr("{penalty} (raised by eggs)", penalty=why)
        ending = why if is_catch else f"{self.pair(result.points)}; {why}"
        template = "Deal {number}: {ending}. Penalties: {totals}."
        return tr(template, number=result.number, ending=ending, totals=self.pair(result.totals))

    def status(self, view: MatchView) -> str:
        facts = [
            view.trump is not None and tr("trump {suit}", suit=view.trump.sign),
            tr("points {points}", points=self.pair(view.points)),
            tr("penalties {penalties}", penalties=self.pair(view.penalties)),
            view.eggs > 0 and tr("raised by eggs"),
        ]
        listed = ", ".join(fact for fact in facts if fact)
        return tr("Deal {number}: {facts}", number=view.number, facts=listed)

    def in_order(self, view: MatchView) -> list[Card]:
        return in_order(view.hand, view.trump or Suit.CLUBS, view.rules)

    def notes(self, view: MatchView) -> Iterator[Block]:
        if view.phase == "trump":
            yield tr("Name the trump.")
        elif view.phase == "redeal":
            for evidence in explain(view.hand, view.trump or Suit.CLUBS, view.rules):
                yield Line(evidence.sentence, wrap=True)
            yield (
                tr("You may claim a re-deal.")
                if view.reasons
                else tr("You have no reason for a re-deal.")
            )
        elif view.deal and view.deal.first_lead is not None and not view.history:
            yield tr("The deal must open with {card}.", card=show(view.deal.first_lead))
        elif not view.trick and len(view.legal()) < len(view.hand):
            yield tr("Your team may not lead a trump while you hold a plain card.")

    def label(self, action: Action) -> str:
        if isinstance(action, Choice) and action.suit is not None:
            return f"{said(suit_name(action.suit))} {action.suit.sign}"
        return tr(_LABELS[action]) if action in _LABELS else super().label(action)

    def score(self, results: Sequence[DealResult]) -> Grid:
        def row(result: DealResult) -> tuple[object, ...]:
            points = self.pair(result.points) if result.caught_team is None else tr("catch")
            penalties = self.pair(result.penalties), self.pair(result.totals)
            return result.number, result.trump.sign, points, *penalties

        return Grid(
            headers(">deal | trump | >points | >penalties | >total"), list(map(row, results))
        )


class ScoreSheet(sheet.ScoreSheet):
    """Adds catches and penalties."""

    columns = N_("taken by | >points | >teams")
    labels = LABELS
    unsaid = (*sheet.ScoreSheet.unsaid, Answered)

    def settings(self) -> Iterator[tuple[str, object]]:
        return (self.setting(*option) for option in options_shown(self.match.rules))

    def resumed(self) -> str:
        return self._resumed_from(self.match.start.penalties)

    def scored(self, trick: TrickTaken | Caught) -> list[object]:
        return [tr("nobody: Q♣ is caught")] if isinstance(trick, Caught) else super().scored(trick)

    def ending(self, verdict: str) -> Iterator[Block]:
        if self.match.is_over:
            verdict += " " + tr("Penalties: {totals}.", totals=score_text(self.match.penalties))
        return super().ending(verdict)
