"""The host's decisions about one table, in memory and on one thread."""

import hashlib
import random
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from trickbit import _games
from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message
from trickbit._game.deals import in_packets
from trickbit._game.events import Event
from trickbit._game.match import Match
from trickbit._game.refusals import MATCH_IN_PLAY, MATCH_OVER
from trickbit._game.rules import RulesBase
from trickbit._game.view import MatchView
from trickbit.host._errors import CommandConflict, Outdated, OutOfTurn
from trickbit.host._log import Command, Opening, Packets, logged_bot
from trickbit.host._moment import Moment
from trickbit.host._updates import (
    HandedOver,
    RematchBegan,
    Resigned,
    Series,
    TakenBack,
    TimedOut,
    Update,
)

# Without these limits a seat could make a table grow without end. Time-outs need none, since a
# turn has one at most.
MOST_HANDOVERS = 1000
MOST_MATCHES = 100


class Dealer:
    """Shuffles from the operating system, or gives out again what was shuffled before.

    There is no generator here whose state the earlier deals could give away.
    """

    def __init__(self, rules: RulesBase) -> None:
        self._deck = [str(card) for card in rules.deck]
        self._rules = rules
        self._logged: deque[Packets] | None = None
        self._drawn: list[Packets] = []

    @contextmanager
    def dealing(self, logged: Sequence[Packets] | None) -> Iterator[list[Packets]]:
        """Collects the deals drawn in the block: exactly those `logged`, or else fresh ones."""
        self._logged, self._drawn = None if logged is None else deque(logged), []
        yield self._drawn
        if self._logged:
            raise TrickbitError("the log has a deal too many")

    def __iter__(self) -> "Dealer":
        return self

    def __next__(self) -> Packets:
        if self._logged is None:
            cards = random.SystemRandom().sample(self._deck, len(self._deck))
            deal = [" ".join(packet) for packet in in_packets(self._rules, cards)]
        elif self._logged:
            deal = self._logged.popleft()
        else:
            raise TrickbitError("the log lacks a deal")
        self._drawn.append(deal)
        return deal


def derived_seed(seed: int, purpose: object) -> int:
    """A seed that follows from a table's, and does not give it away."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[:8])


class Outcome(NamedTuple):
    """One match of a table, and the seat that has resigned it, if any."""

    match: Match
    resigned: int | None

    @property
    def winner(self) -> int | None:
        if self.resigned is None:
            return self.match.winner
        return 1 - self.match.rules.side(self.resigned)

    def view(self, seat: int) -> MatchView:
        view = self.match.view(seat)
        if self.resigned is None:
            return view
        return view._resigned(1 - view.rules.side(self.resigned))


class Referee:
    """A series of matches, the commands that made it, and who holds each seat."""

    def __init__(self, opening: Opening, *, logged: bool) -> None:
        rules, seed = opening.rules, opening.seed
        self._dealer = Dealer(rules)
        self._Match = _games.named(rules.game).Match
        source = chain(opening.chosen, self._dealer) if seed is None else opening.chosen or None
        with self._dealer.dealing(opening.deals if logged else None) as deals:
            match = self._Match(rules, seed or 0, source, start=opening.start)
        self.opening = opening._replace(deals=deals)
        self.matches = [Outcome(match, None)]
        self.series = Series()
        self.commands: list[Command] = []
        self.bots = dict(opening.bots)
        self.match_began = 0  # the version of the latest match's opening deal
        self.turn_began = 0  # the version at which the seat on turn could first have moved
        self._is_out_of_time = False  # whether this turn has had its time-out
        self._updates = [Update(0, tuple(match.events))]
        self._versions: dict[tuple[int, str], int] = {}
        self._handovers = 0
        self._count_if_over()

    @property
    def version(self) -> int:
        return len(self.commands)

    @property
    def latest(self) -> Outcome:
        return self.matches[-1]

    @property
    def turn(self) -> int | None:
        match, resigned = self.latest
        return match.turn if resigned is None else None

    def update(self, version: int) -> Update:
        return self._updates[version]

    def moment(self, seats: Iterable[int]) -> Moment:
        return Moment(
            version=self.version,
            turn=self.turn,
            views={seat: self.latest.view(seat) for seat in seats},
            log=self._updates,
            bots=dict(self.bots),
            resigned=self.latest.resigned,
            series=self.series,
            match_began=self.match_began,
            turn_began=self.turn_began,
        )

    def first_answer(self, command: Command, version: int | None) -> Update | None:
        """The answer that this command already got, if it is a repeat."""
        applied = None if command.id is None else self._versions.get((command.seat, command.id))
        if applied is None:
            return None
        first = self.commands[applied - 1]
        same = (first.kind, first.argument) == (command.kind, command.argument)
        if not same or version not in (None, applied - 1):
            raise CommandConflict._of(
                "id_reused",
                "seat {seat} has used the id {id!r} for another command, made on version {version}",
                seat=command.seat,
                id=command.id,
                version=applied - 1,
            )
        return Update(applied, self.update(applied).events, is_repeat=True)

    def admit(self, command: Command, version: int | None = None) -> None:
        """Refuses what can be refused without looking at a card."""
        self._admit_to_log(command, version)
        # Or a seat could stall for ever, by coming back each time before its bot has moved.
        if command.kind == "take_back" and command.seat == self.turn and self._is_out_of_time:
            template = "time ran out, so the bot makes this move: take the seat back after it"
            raise OutOfTurn(Message("out_of_time", template))

    def _admit_to_log(self, command: Command, version: int | None = None) -> None:
        """Refuses what no log may hold."""
        seat, turn = command.seat, self.turn
        if version not in (None, self.version):
            template = "the command was made on version {given}, but the table is at {version}"
            error = Outdated(Message("outdated", template, given=version, version=self.version))
            error.version = self.version
            raise error
        if command.kind == "rematch":
            self._admit_rematch()
        elif command.kind == "take_back" and seat in self.bots:
            return  # after the match too, so that the bot does not play the rematch
        elif turn is None:
            raise OutOfTurn(MATCH_OVER)
        elif command.kind in ("play", "time_out"):
            if seat != turn:
                template = "seat {seat} is not on turn: seat {turn} is"
                raise OutOfTurn(Message("out_of_turn", template, seat=seat, turn=turn))
            if command.id is not None and seat in self.bots:
                template = "a bot plays for seat {seat}: take the seat back first"
                raise OutOfTurn(Message("bot_plays", template, seat=seat))
        elif command.kind == "take_back":
            raise TrickbitError(Message("no_bot", "no bot plays for seat {seat}", seat=seat))
        elif command.kind == "hand_over" and self._handovers >= MOST_HANDOVERS:
            raise TrickbitError._of(
                "too_many_hand_overs",
                "a table allows {limit:,} hand-overs to bots",
                limit=MOST_HANDOVERS,
            )

    def _admit_rematch(self) -> None:
        if self.turn is not None:
            raise OutOfTurn(MATCH_IN_PLAY)
        if len(self.matches) >= MOST_MATCHES:
            raise TrickbitError._of(
                "too_many_matches", "a table holds {limit:,} matches at most", limit=MOST_MATCHES
            )

    def apply(self, command: Command, *, logged: bool = False) -> None:
        """Carries out an admitted command, and logs it with the deals that it drew."""
        with self._dealer.dealing(command.deals if logged else None) as deals:
            events = self._carry_out(command)
        self.commands.append(command._replace(deals=deals or ()))
        self._updates.append(Update(self.version, tuple(events)))
        if command.id is not None:
            self._versions[command.seat, command.id] = self.version
        if command.kind == "rematch":
            self.match_began = self.version
        if command.kind in ("play", "rematch"):
            self.turn_began, self._is_out_of_time = self.version, False
        if command.kind == "time_out":
            self._is_out_of_time = True
        self._count_if_over()

    def _carry_out(self, command: Command) -> Sequence[Event]:
        seat, match = command.seat, self.latest.match
        if command.kind == "play":
            return match.play(str(command.argument))
        if command.kind == "resign":
            self.matches[-1] = Outcome(match, seat)
            return [Resigned(seat, 1 - match.rules.side(seat))]
        if command.kind == "hand_over":
            self._handovers += 1
            return [self._hand_over(seat, command.argument)]
        if command.kind == "time_out":
            return [TimedOut(seat), self._hand_over(seat, command.argument)]
        if command.kind == "take_back":
            return [self._take_back(seat)]
        if command.kind == "rematch":
            return self._rematch(seat)
        raise TrickbitError("the log has an unknown command")

    def _hand_over(self, seat: int, bot: str | None) -> Event:
        self.bots[seat] = logged_bot(self.opening.rules, bot)
        return HandedOver(seat, self.bots[seat])

    def _take_back(self, seat: int) -> Event:
        del self.bots[seat]
        return TakenBack(seat)

    def _rematch(self, seat: int) -> list[Event]:
        rules, seed, number = self.opening.rules, self.opening.seed, len(self.matches) + 1
        if seed is None:
            match = self._Match(rules, 0, self._dealer)
        else:
            match = self._Match(rules, derived_seed(seed, f"match {number}"))
        self.matches.append(Outcome(match, None))
        self.series = Series(number, self.series.wins, self.series.draws)
        events: list[Event] = [RematchBegan(seat, number)]
        if seat in self.bots and seat not in self.opening.bots:  # whoever asks is back at the table
            events.append(self._take_back(seat))
        return [*events, *match.events]

    def _count_if_over(self) -> None:
        """Counts the latest match in the series, if it has ended."""
        if self.turn is None:
            winners = [outcome.winner for outcome in self.matches]
            wins = winners.count(0), winners.count(1)
            self.series = Series(len(winners), wins, winners.count(None))

    def replay(self, command: Command) -> None:
        """Applies a stored command, and refuses one that no table could have logged."""
        self.opening.rules._seat(command.seat)
        if self.first_answer(command, None):
            raise TrickbitError("the log repeats a command")
        self._admit_to_log(command)
        self.apply(command, logged=True)
