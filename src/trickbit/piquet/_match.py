"""A partie of Piquet: its deals, what is told of them, and its settlement."""

from collections.abc import Iterator
from typing import SupportsIndex

from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message
from trickbit._core.cards import Card, Hand
from trickbit._game.events import Event, PlayBegan, Played
from trickbit._game.match import at_one_moment
from trickbit._game.plain_match import PlainMatch
from trickbit.piquet._actions import Action, Choice, parse_action
from trickbit.piquet._events import (
    Called,
    CountNamed,
    Discarded,
    Exchanged,
    Scored,
    Settled,
    Shown,
    TalonLeft,
    TrickWon,
)
from trickbit.piquet._match_view import DealResult, MatchView, by_seat
from trickbit.piquet._position import ELDER, YOUNGER
from trickbit.piquet._rules import Rules, Start, elder_in, is_rubicon, settle
from trickbit.piquet._state import State
from trickbit.piquet._state_core import HAND_SIZE


class Match(PlainMatch, rules=Rules, start=Start):
    """A partie. Seat 0 is elder in the odd deals, and a pair is by seat.

    Args:
        rules: None is Cavendish's laws.
        seed: For the shuffles. With none, the operating system gives one.
        deals: Each is seat 0's hand, seat 1's and the talon from the top. Shuffles follow them.
        start: Where the partie resumes.
    """

    __module__ = "trickbit.piquet"

    rules: Rules
    start: Start
    results: tuple[DealResult, ...]

    parse_action = staticmethod(parse_action)

    @property
    def elder(self) -> int:
        """The seat that did not deal."""
        return elder_in(self.number)

    @property
    def hands(self) -> tuple[Hand, ...]:
        """The cards that each seat holds."""
        return by_seat(self._state.hands, self.elder)

    @property
    def state(self) -> State:
        """A copy of the deal in play, or of the last one, with every card open."""
        return self._state.copy()

    @property
    def totals(self) -> tuple[int, int]:
        """Each seat's total for the finished deals."""
        return self.results[-1].totals if self.results else self.start.totals

    @property
    def standing(self) -> tuple[int, int]:
        """The same as `totals`."""
        return self.totals

    @property
    def won(self) -> tuple[int, int] | None:
        """What each seat wins, once the partie is over."""
        return settle(self.totals) if self.is_over else None

    def _legal_actions(self) -> tuple[Action, ...]:
        return self._state.legal()

    @at_one_moment
    def view(self, seat: SupportsIndex) -> MatchView:
        """All that `seat` may know."""
        fields = self._view_fields(seat)
        return MatchView(
            **fields,
            totals=self.totals,
            last_trick=self._last_trick,
            deal=self._state.view(self._seat_of(fields["seat"])),
        )

    def __repr__(self) -> str:
        return "<piquet.Match: deal {}, totals {}-{}>".format(self.number, *self.totals)

    @staticmethod
    def _require_playable(rules: Rules, start: Start) -> None:
        if rules._ends_after(start.deal - 1, start.totals):
            raise TrickbitError(f"with these totals, the partie is over before deal {start.deal}")

    def _seat_of(self, role: int) -> int:
        """The seat of elder or younger, or the reverse."""
        return role ^ self.elder

    def _restart(self) -> None:
        self._last_trick: TrickWon | None = None

    def _deal(self, hands: tuple[Hand, ...], talon: tuple[Card, ...]) -> None:
        self._state = State(by_seat((hands[0], hands[1]), self.elder), talon, self.rules)
        self._announced: set[Event] = set()
        self._announce()
        self.turn = self._seat_of(self._state.turn)

    def _objection(self, action: Action) -> Message:
        return self._state._objection(action)

    def _act(self, seat: int, action: Action) -> None:
        state = self._state
        phase, role, trick = state.phase, state.turn, state.trick
        state.play(action)
        if phase == "count":
            self._tell(CountNamed(seat, int(str(action).removeprefix("take:"))))
        elif action is Choice.DRAW:
            self._tell(Exchanged(seat, state.exchanged[role]))
        elif action is Choice.LEAVE:
            self._tell(TalonLeft(seat))
        elif phase == "exchange":
            self._tell(Discarded(seat))
        elif isinstance(action, Card):
            self._tell(Played(seat, action))
            if trick:
                self._last_trick = TrickWon(1 - seat, (*trick, action), self._seat_of(state.turn))
                self._tell(self._last_trick)
        self._announce()
        self.turn = self._seat_of(state.turn)
        if phase == "exchange" and state.phase == "play":
            self._tell(PlayBegan(self.elder))
        if state.is_over:
            self._reckon()

    def _announce(self) -> None:
        news = [event for event in self._known_to_both() if event not in self._announced]
        self._announced.update(news)
        self._tell(*news)

    def _known_to_both(self) -> Iterator[Event]:
        """All that has been called, shown and scored in this deal, as the views have it."""
        views = self._state.view(ELDER), self._state.view(YOUNGER)
        told = views[ELDER]
        scores = told.scores
        for role in (ELDER, YOUNGER):
            if points := scores["blanche"][role]:
                yield Scored(self._seat_of(role), "blanche", points)
            if cards := views[1 - role].blanche:
                yield Shown(self._seat_of(role), "blanche", cards, 0)
        for kind, length, height, answer, shown in told.declarations:
            yield Called(self.elder, kind, length, height, answer)
            for role in (ELDER, YOUNGER):
                if shown[role]:
                    yield Shown(self._seat_of(role), kind, shown[role], scores[kind][role])
        if told._core.talon_shown:
            left = Hand(filter(None, told.talon[told._core.first_left :]))
            yield Shown(self._seat_of(YOUNGER), "talon", left, 0)
        for role in (ELDER, YOUNGER):
            feats = {
                "rouge": "rouge",
                "bonus": "repique" if told._core.repique[role] else "pique",
                "cards": "capot" if told.tricks[role] == HAND_SIZE else "cards",
            }
            for row, feat in feats.items():
                if points := scores[row][role]:
                    yield Scored(self._seat_of(role), feat, points)

    def _reckon(self) -> None:
        state, weight = self._state, self.rules._weight(self.number)
        points = by_seat(state.points, self.elder)
        totals = self.totals[0] + weight * points[0], self.totals[1] + weight * points[1]
        result = DealResult(
            number=self.number,
            elder=self.elder,
            tricks=by_seat(state.tricks, self.elder),
            points=points,
            weight=weight,
            totals=totals,
            **{kind: by_seat(pair, self.elder) for kind, pair in state.scores.items()},
        )
        self._end_deal(result)
        if self.rules._ends_after(self.number, totals):
            self._tell(Settled(settle(totals), is_rubicon(totals)))
            self._end_match(None if totals[0] == totals[1] else totals.index(max(totals)))
