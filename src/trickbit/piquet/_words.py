"""Piquet in a terminal: what a player is told, and the score sheet."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from trickbit._base.blocks import Block, Grid, Line, headers, score_text
from trickbit._base.language import said, show, tr
from trickbit._base.message import N_, counted, phrase
from trickbit._base.scene import by_suit, shown
from trickbit._core.cards import Card, Hand
from trickbit._game import events, narrator, sheet
from trickbit._game.view import Action
from trickbit.piquet._actions import Choice
from trickbit.piquet._events import Discarded, Scored, Settled, TrickWon
from trickbit.piquet._match_view import DealResult, MatchView

_ROWS = {
    "blanche": N_("blanche {score}"),
    "point": N_("point {score}"),
    "sequence": N_("sequence {score}"),
    "set": N_("set {score}"),
    "rouge": N_("rouge {score}"),
    "play": N_("play {score}"),
    "cards": N_("cards {score}"),
    "bonus": N_("bonus {score}"),
}
_ROLES = phrase("elder"), phrase("younger")
_LABELS: dict[Action, str] = {
    Choice.DRAW: N_("draw"),
    Choice.SHOW: N_("show the rest of the talon"),
    Choice.LEAVE: N_("leave it face down"),
}


class Narrator(narrator.Narrator):
    """Reminds the player of his discards, and of what he has seen of the other cards."""

    rules_in_brief = N_(
        "Elder puts out 1 to 5 cards and draws as many; younger may then take what is left. "
        "Twelve cards dealt with no king, queen or jack (carte blanche) count 10. The "
        "longest suit (the point), the best run of three or more and the best three or four tens "
        "or higher are compared, and whoever has the better scores all of that class. The point "
        "counts 1 for each card; runs count 3, 4, and from five cards 15 to 18; a three counts 3 "
        "and a four 14. Then follow suit if you can; there are no trumps. Each lead, each trick "
        "taken from the leader and the last trick count 1, the most tricks 10, and all of them "
        "(capot) 40. Reaching 30 before the other has scored adds 60 in hand, or 30 in the play. "
        "The winner is paid the difference and 100, or the sum and 100 if the loser has less than "
        "100 (a rubicon)."
    )
    choices: ClassVar = {
        Choice.DRAW: N_("end your discard, alone or after its cards"),
        Choice.SHOW: N_("as younger, after the first lead: both see it"),
        Choice.LEAVE: N_("or neither sees it"),
        Choice.TAKE_3: N_("as elder with carte blanche: your count, 1 to 5"),
    }
    reasons: ClassVar = {
        **narrator.Narrator.reasons,
        "must_count": N_("with carte blanche, first name your count, from take:1 to take:5"),
        "must_choose": N_("first show the rest of the talon, or leave it"),
        "too_few": N_("you must put out at least {least}"),
        "too_many": N_("you may put out at most {most}, so now draw"),
    }

    def goal(self) -> str:
        return tr(
            counted("deals", "the higher total after {deals} deals wins"), deals=self.rules.deals
        )

    def tell(self, event: events.Event, view: MatchView) -> Iterator[Block]:
        if isinstance(event, TrickWon):
            yield "  " + tr("{who} took the trick.", who=self.names[event.winner]) + "\n"
        elif not isinstance(event, Discarded | Settled):
            yield from super().tell(event, view)

    def outcome(self, result: DealResult, view: MatchView) -> str:
        gained, totals = self.pair(result.points), self.pair(result.totals)
        template = "Deal {number}: {gained}. The partie stands at {totals}."
        if result.weight > 1:
            template = "Deal {number}: {gained}, counted twice. The partie stands at {totals}."
        return tr(template, number=result.number, gained=gained, totals=totals)

    def status(self, view: MatchView) -> str:
        return tr(
            "Deal {number}, {role}: points {points}, tricks {tricks}, total {totals}",
            number=view.number,
            role=_ROLES[view.deal.seat],
            points=self.pair(view.points),
            tricks=self.pair(view.tricks),
            totals=self.pair(view.totals),
        )

    def notes(self, view: MatchView) -> Iterator[Block]:
        seen = Hand(card for card in view.talon if card is not None)
        undrawn = seen - view.hand - view.history - view.known
        lines = [
            (tr("Out:"), view.discards, tr("your discard")),
            (tr("Talon:"), undrawn, tr("not drawn")),
            (tr("Theirs:"), view.known & seen, tr("from the talon's top five, which elder sees")),
            (tr("Theirs:"), view.known - seen, tr("shown to you")),
        ]
        for label, cards, source in lines:
            if cards:
                yield narrator.labelled(label, f"{_by_suit(cards)}  ({source})")
        if not view.may_exchange:
            return
        least, most = (max(n - len(view.discards), 0) for n in view.may_exchange)
        if not most:
            yield tr("Now draw.")
        elif view.discards and not least:
            yield tr(counted("most", "Put out up to {most} more, or draw."), most=most)
        elif least < most:
            yield tr(
                counted("most", "Put out {least} to {most}, and then draw."), least=least, most=most
            )
        else:
            yield tr(counted("most", "Put out {most}, and then draw."), most=most)

    def refusal_of_line(self, view: MatchView, actions: Sequence[Action]) -> str | None:
        draws = actions[-1] is Choice.DRAW
        cards = [action for action in actions if isinstance(action, Card)]
        if not view.may_exchange:
            return super().refusal_of_line(view, actions)
        if len(cards) + draws < len(actions):
            return tr("only draw may follow the cards")
        for card in cards:
            if card not in view.hand:
                return tr("you do not hold {card}", card=show(card))
            if cards.count(card) > 1:
                return tr("you named {card} twice", card=show(card))
        (least, most), total = view.may_exchange, len(view.discards) + len(cards)
        if total > most:
            return tr(
                "you may put out at most {most}, and that makes {total}", most=most, total=total
            )
        return tr(self.reasons["too_few"], least=least) if draws and total < least else None

    def label(self, action: Action) -> str:
        if isinstance(action, Choice) and action.startswith("take:"):
            return tr("take:{count}", count=action.removeprefix("take:"))
        return tr(_LABELS[action]) if action in _LABELS else super().label(action)

    def score(self, results: Sequence[DealResult]) -> Grid:
        rows = [(r.number, *map(self.pair, (r.tricks, r.points, r.totals))) for r in results]
        return Grid(headers(">deal | >tricks | >points | >total"), rows)

    def ending(self, view: MatchView) -> Iterator[Block]:
        yield from super().ending(view)
        if view.won is None:
            yield tr("A resigned partie is not settled: there is no payout and no rubicon.")
        elif any(view.won):
            yield Settled(view.won, view.rubicon)._sentence(self.names, shown)


class ScoreSheet(sheet.ScoreSheet):
    """Counts the tricks, and ends each deal with its points by kind."""

    columns = N_("taken by | >tricks")
    labels = {  # noqa: RUF012
        "deals": N_("Deals in the partie"),
        "younger_must_exchange": N_("Younger must exchange"),
        "shortest_point": N_("Shortest point"),
        "carte_rouge": N_("Points for carte rouge"),
    }
    unsaid = (*sheet.ScoreSheet.unsaid, Discarded, Settled)

    def resumed(self) -> str:
        return self._resumed_from(self.match.start.totals)

    def deal(self, happened: Sequence[events.Event]) -> Iterator[Block]:
        # What younger shows after the first lead is told with the other declarations.
        yield from super().deal(sorted(happened, key=_is_of_the_play))
        for event in happened:
            if isinstance(event, events.DealEnded):
                pairs = {row: getattr(event.result, row) for row in _ROWS}
                parts = [
                    tr(_ROWS[row], score=score_text(pair))
                    for row, pair in pairs.items()
                    if any(pair)
                ]
                yield Line(tr("By kind: {parts}.", parts=", ".join(parts)), wrap=True)

    def scored(self, trick: TrickWon) -> list[object]:
        self._taken[trick.winner] += 1
        return [self.names[trick.winner], score_text(self._taken)]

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
    return said(shown(card for run in by_suit(cards) for card in run))
