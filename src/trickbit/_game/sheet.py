"""A match's score sheet, as `trickbit replay` prints it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from trickbit._base.blocks import Block, Grid, Line, headers, score_text
from trickbit._base.language import said, show, tr
from trickbit._base.message import N_, joined, phrase
from trickbit._base.scene import shown
from trickbit._core.cards import Card
from trickbit._game import events


class ScoreSheet:
    """A table of tricks for each deal. A game overrides what it scores in another way."""

    columns: ClassVar[str] = N_("taken by | >points | >sides")
    labels: ClassVar[Mapping[str, str]] = {}  # of the rules' options
    unsaid: ClassVar[tuple[type[events.Event], ...]] = (events.PlayBegan, events.MatchWon)

    def __init__(self, match: Any, names: Sequence[str], winner: int | None) -> None:
        self.match = match
        self.names = names
        self.winner = winner  # the match does not know of a resignation
        self._taken = [0, 0]  # by side, in the deal that is being written

    def settings(self) -> Iterator[tuple[str, object]]:
        """The table's rules, each as a label and a value."""
        for name, value in self.match.rules._fewest().items():
            yield self.setting(name, value)

    def setting(self, name: str, value: object) -> tuple[str, object]:
        """One option in words."""
        label = tr(self.labels[name]) if name in self.labels else name
        if isinstance(value, bool):
            return label, tr("yes") if value else tr("no")
        return label, value

    def side(self, side: int) -> str:
        """What a side is called."""
        members = [n for seat, n in enumerate(self.names) if self.match.rules.side(seat) == side]
        if len(members) == 1:
            return members[0]
        return phrase("Team {side} ({members})", side=side, members=joined(", ", members))

    def resumed(self) -> str:
        """Where a match that did not begin at its first deal was taken up."""
        return tr("Resumed at deal {deal}.", deal=self.match.start.deal)

    def _resumed_from(self, score: Sequence[int]) -> str:
        deal = self.match.start.deal
        return tr("Resumed at deal {deal}, from {score}.", deal=deal, score=score_text(score))

    def deal(self, happened: Sequence[events.Event]) -> Iterator[Block]:
        """One deal, from its events. Those after its first card are told below its tricks."""
        rows: list[list[object]] = []
        table: list[events.Played] = []
        closing: list[str] = []
        self._taken = [0, 0]
        for event in happened:
            if isinstance(event, events.DealBegan):
                yield Line("\n" + tr("Deal {number}", number=event.number), "bold")
            elif isinstance(event, events.Played):
                table.append(event)
            elif isinstance(event, events.TrickEnded):
                cards = self._by_seat(event.leader, event.cards)
                rows.append([len(rows) + 1, *cards, *self.scored(event)])
                table.clear()
            elif isinstance(event, self.unsaid):
                continue
            elif isinstance(event, events.DealEnded):
                closing.append(event._sentence(self.names, shown))
            elif rows or table:
                template = "After trick {trick}: {event}"
                if table:
                    template = "In trick {trick}: {event}"
                sentence = event._sentence(self.names, shown)
                closing.append(tr(template, trick=len(rows) + bool(table), event=sentence))
            else:
                yield event._sentence(self.names, shown)
        if table:
            unfinished = self._by_seat(table[0].seat, [played.card for played in table])
            rows.append([len(rows) + 1, *unfinished])
        if rows:
            yield Grid(
                [
                    *headers(">trick"),
                    *(f" {said(name)}" for name in self.names),
                    *headers(self.columns),
                ],
                rows,
            )
        yield from closing

    def scored(self, trick: Any) -> list[object]:
        """A trick's cells under `columns`. It is called for each trick, in order."""
        self._taken[self.match.rules.side(trick.winner)] += trick.points
        return [self.names[trick.winner], trick.points, score_text(self._taken)]

    def ending(self, verdict: str) -> Iterator[Block]:
        """The last lines, after a verdict on who won."""
        yield Line(verdict, "bold")

    def payout(self) -> Any:
        """What the winner is paid, as a value with `to_json`, in a game that pays."""
        return None

    def _by_seat(self, leader: int, cards: Sequence[Card]) -> list[str]:
        cells = [""] * len(self.names)
        for index, card in enumerate(cards):
            cells[(leader + index) % len(cells)] = (" " if index else "*") + show(card)
        return cells
