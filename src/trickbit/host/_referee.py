"""The host's decisions about one match, in memory and on one thread."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from trickbit import _games
from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message
from trickbit._game.deals import in_packets
from trickbit._game.events import Event
from trickbit._game.refusals import MATCH_OVER
from trickbit._game.rules import RulesBase
from trickbit._game.view import MatchView
from trickbit.host._errors import CommandConflict, Outdated, OutOfTurn
from trickbit.host._log import Command, Opening, Packets, check_bot
from trickbit.host._updates import HandedOver, Resigned, TakenBack, Update

MOST_HANDOVERS = 1000  # the only commands that could otherwise make a table grow without end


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


class Referee:
    """A match, the commands that made it, and who holds each seat."""

    def __init__(self, opening: Opening, *, logged: bool) -> None:
        rules, seed = opening.rules, opening.seed
        self._dealer = Dealer(rules)
        with self._dealer.dealing(opening.deals if logged else None) as deals:
            self.match = _games.named(rules.game).Match(
                rules, seed or 0, self._dealer if seed is None else None, start=opening.start
            )
        self.opening = opening._replace(deals=deals)
        self.commands: list[Command] = []
        self.bots = dict(opening.bots)
        self.resigned: int | None = None
        self._events: list[Sequence[Event]] = [self.match.events]
        self._versions: dict[tuple[int, str], int] = {}
        self._handovers = 0

    @property
    def version(self) -> int:
        return len(self.commands)

    @property
    def turn(self) -> int | None:
        return self.match.turn if self.resigned is None else None

    @property
    def winner(self) -> int | None:
        return (
            self.match.winner if self.resigned is None else 1 - self.match.rules.side(self.resigned)
        )

    def view(self, seat: int) -> MatchView:
        view = self.match.view(seat)
        if self.resigned is None:
            return view
        return view._resigned(1 - view.rules.side(self.resigned))

    def update(self, version: int) -> Update:
        return Update(version, tuple(self._events[version]))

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
        return self.update(applied)

    def admit(self, command: Command, version: int | None = None) -> None:
        """Refuses what can be refused without looking at a card."""
        seat, turn = command.seat, self.turn
        if version not in (None, self.version):
            template = "the command was made on version {given}, but the table is at {version}"
            error = Outdated(Message("outdated", template, given=version, version=self.version))
            error.version = self.version
            raise error
        if turn is None:
            raise OutOfTurn(MATCH_OVER)
        if command.kind == "play":
            if seat != turn:
                template = "seat {seat} is not on turn: seat {turn} is"
                raise OutOfTurn(Message("out_of_turn", template, seat=seat, turn=turn))
            if command.id is not None and seat in self.bots:
                template = "a bot plays for seat {seat}: take the seat back first"
                raise OutOfTurn(Message("bot_plays", template, seat=seat))
        elif command.kind == "take_back" and seat not in self.bots:
            raise TrickbitError(Message("no_bot", "no bot plays for seat {seat}", seat=seat))
        elif command.kind == "hand_over" and self._handovers >= MOST_HANDOVERS:
            raise TrickbitError._of(
                "too_many_hand_overs",
                "a table allows {limit:,} hand-overs to bots",
                limit=MOST_HANDOVERS,
            )

    def apply(self, command: Command, *, logged: bool = False) -> None:
        """Carries out an admitted command, and logs it with the deals that it drew."""
        seat = command.seat
        events: Sequence[Event]
        with self._dealer.dealing(command.deals if logged else None) as deals:
            if command.kind == "play":
                events = self.match.play(str(command.argument))
            elif command.kind == "resign":
                self.resigned = seat
                events = [Resigned(seat, 1 - self.match.rules.side(seat))]
            elif command.kind == "hand_over":
                self.bots[seat] = check_bot(self.opening.rules, command.argument)
                self._handovers += 1
                events = [HandedOver(seat, self.bots[seat])]
            elif command.kind == "take_back":
                del self.bots[seat]
                events = [TakenBack(seat)]
            else:
                raise TrickbitError("the log has an unknown command")
        self._events.append(events)
        self.commands.append(command._replace(deals=deals or ()))
        if command.id is not None:
            self._versions[seat, command.id] = self.version

    def replay(self, command: Command) -> None:
        """Applies a stored command, with every check that a new one would face."""
        self.opening.rules._seat(command.seat)
        if self.first_answer(command, None):
            raise TrickbitError("the log repeats a command")
        self.admit(command)
        self.apply(command, logged=True)
