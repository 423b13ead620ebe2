"""The driver of a match that is written in Python."""

import threading
from collections.abc import Iterable
from typing import Any, Self

from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message
from trickbit._core.cards import Card, Hand
from trickbit._core.draws import shuffled
from trickbit._game import refusals
from trickbit._game.deals import Deals, Shuffle, in_packets, whole_deal
from trickbit._game.events import DealBegan, DealEnded, DealResult, Event, MatchWon
from trickbit._game.legal import Legal
from trickbit._game.match import Match
from trickbit._game.rules import Start
from trickbit._game.view import Action


class PlainMatch(Match):
    """Deals, refuses what is not legal, and keeps the actions, events and results.

    A game gives `_restart`, `_deal`, `_act`, `_legal_actions`, `view`, `hands` and `standing`,
    and keeps `turn` up to date.
    """

    rules: Any = None
    start: Any = None
    number: int = 1
    turn: int | None = None
    winner: int | None = None
    is_over: bool = False
    results: tuple[Any, ...] = ()
    # Until `_begin` gives a match its own:
    _lock = threading.RLock()
    _actions: list[tuple[int, Action]] = []  # noqa: RUF012

    def _restart(self) -> None:
        """Sets the score from `self.start`, before the first deal."""
        raise NotImplementedError

    def _deal(self, hands: tuple[Hand, ...], talon: tuple[Card, ...]) -> None:
        """Begins deal `self.number` with these cards."""
        raise NotImplementedError

    def _act(self, seat: int, action: Any) -> None:
        """Makes a legal action. It calls `_tell`, and perhaps `_end_deal` and `_end_match`."""
        raise NotImplementedError

    def _legal_actions(self) -> Iterable[Action]:
        """The actions open to the seat on turn."""
        raise NotImplementedError

    def _objection(self, action: Any) -> Message:
        """Why the seat on turn may not take this action. It must tell nothing of hidden cards."""
        if isinstance(action, Card) and action not in self.hands[self.turn or 0]:
            return refusals.NOT_HELD
        return Message("illegal", "the rules do not allow it now")

    def _tell(self, *events: Event) -> None:
        """Tells every seat what has happened."""
        self._events += events

    def _end_deal(self, result: DealResult) -> None:
        """The next deal follows by itself, unless `_end_match` is called too."""
        if len(self.standing) != 2:
            raise ValueError(f"a game has two sides, but its standing is {self.standing}")
        self.results += (result,)
        self._tell(DealEnded(result))
        self.turn = None

    def _end_match(self, winner: int | None) -> None:
        """The winner is a side, 0 or 1, and None in a drawn match."""
        if winner not in (0, 1, None):
            raise ValueError(f"the winner must be the side 0 or 1, or None, not {winner}")
        self.is_over = True
        self.winner = winner
        self.turn = None
        if winner is not None:
            self._tell(MatchWon(winner))

    def _view_fields(self, seat: object) -> dict[str, Any]:
        """The fields that every view has. Only the seat on turn is told the legal actions."""
        self._require_a_deal()
        seat = self.rules._seat(seat)
        return {
            "rules": self.rules,
            "seat": seat,
            "turn": self.turn,
            "number": self.number,
            "winner": self.winner,
            "results": self.results,
            "_legal": self.legal_actions() if seat == self.turn else (),
        }

    def legal_actions(self) -> tuple[Any, ...]:
        """The cards and choices open to the seat on turn; none once the match is over."""
        with self._lock:
            return Legal.of(() if self.turn is None else self._legal_actions(), self.parse_action)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, from the first deal's beginning."""
        with self._lock:
            self._require_a_deal()
            return tuple(self._events)

    @property
    def actions(self) -> tuple[tuple[int, Action], ...]:
        """Every action so far, with its seat. It may tell what no view does."""
        return tuple(self._actions)

    def play(self, action: Any, /) -> tuple[Event, ...]:
        """Act for the seat on turn, and return what happened. An error changes nothing."""
        with self._lock:
            return self._play(action)

    def _play(self, action: Any) -> tuple[Event, ...]:
        self._require_a_deal()
        action, seat = self.parse_action(action), self.turn
        if seat is None:
            raise refusals.over(action, refusals.MATCH_OVER)
        if action not in (legal := self.legal_actions()):
            raise refusals.cannot_play(seat, action, self._objection(action), legal)
        first, made = len(self._events), len(self._actions)
        try:
            self._actions.append((seat, action))
            self._act(seat, action)
            if self.turn is None and not self.is_over:
                self._next_deal(self.number + 1)
        except BaseException:  # the source of deals may fail, and Ctrl-C may come anywhere
            self._replay([earlier for _, earlier in self._actions[:made]])
            raise
        return tuple(self._events[first:])

    def copy(self) -> Self:
        """An independent match, which will get the same deals."""
        twin = type(self).__new__(type(self))
        twin._begin(*self._arguments)
        return twin

    def _require_a_deal(self) -> None:
        # Only the code behind `deals` can see a match without one.
        with self._lock:
            if self.turn is None and not self.is_over:
                raise TrickbitError("the match is waiting for its next deal")

    @property
    def _arguments(self) -> tuple[Any, ...]:
        with self._lock:
            self._require_a_deal()
            actions = [str(action) for _, action in self._actions]
        return self.rules, self.start, self._seed, self._deals, actions

    @property
    def _action_count(self) -> int:
        with self._lock:
            return len(self._actions)

    @property
    def _shuffle_count(self) -> int:
        return len(self._shuffles)

    def _shuffle(self, index: int) -> Shuffle:
        return self._shuffles[index]

    def _begin(
        self, rules: Any, start: Start, seed: int, deals: Deals | None, actions: Iterable[Any]
    ) -> None:
        self._lock = threading.RLock()  # the code behind `deals` may call back into the match
        self.rules, self.start = rules, start
        self._seed, self._deals = seed, deals
        self._replay(actions)

    def _replay(self, actions: Iterable[Any]) -> None:
        self._events: list[Event] = []
        self._actions = []
        self._shuffles: list[Shuffle] = []
        self.results = ()
        self.turn = self.winner = None
        self.is_over = False
        self._restart()
        self._next_deal(self.start.deal)
        for action in actions:
            self.play(action)

    def _next_deal(self, number: int) -> None:
        rules = self.rules
        packets = None if self._deals is None else self._deals.get(len(self._shuffles))
        if packets is None:
            packets = whole_deal(rules, in_packets(rules, shuffled(rules.deck, self._seed, number)))
        self.number = number
        self._tell(DealBegan(number))
        shuffle = Shuffle(
            number=number,
            hands=packets[: rules.seats],
            talon=packets[-1] if len(packets) > rules.seats else (),
            first_move=len(self._actions),
            first_event=len(self._events),
        )
        self._shuffles.append(shuffle)
        self._deal(shuffle.hands, shuffle.talon)
