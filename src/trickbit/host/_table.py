"""The table that a server or a chat bot embeds: locking and storage around a referee."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Self, SupportsIndex
from uuid import UUID

import trickbit.bots
from trickbit import _games
from trickbit._base import checks
from trickbit._base.arguments import CardLike
from trickbit._base.errors import IllegalMove, TrickbitError
from trickbit._base.files import StrPath
from trickbit._base.once import made_twice
from trickbit._core.cards import Card
from trickbit._game.bots import Bot
from trickbit._game.events import Event
from trickbit._game.rules import RulesBase, Start
from trickbit._game.view import MatchView
from trickbit.host import _log
from trickbit.host._database import Database, Row
from trickbit.host._errors import NoSuchTable, Outdated, TableExists
from trickbit.host._log import Command, Opening
from trickbit.host._moment import Moment
from trickbit.host._referee import Outcome, Referee, derived_seed
from trickbit.host._updates import PublicSnapshot, Series, Snapshot, Update
from trickbit.records import Record

Seat = SupportsIndex
Version = SupportsIndex | None
CommandId = str | SupportsIndex | UUID


class Table:
    """A match of any game, and its rematches, refereed for seats that need not trust each other.

    Every method may be called from any thread. The object holds all the hands: give a seat only
    what `view`, `events`, `snapshot` and its own commands return.

    Args:
        rules: The rules of any game, or a game's name. None reopens a stored table.
        seed: Fixes the shuffles. Without one, each is drawn from the operating system.
        path: An SQLite file. If it holds a table called `name`, that one is reopened, and `start`,
            `deals`, `data` and the names among `bots` are not used.
        name: The table's name in the file.
        start: The score and deal to resume from.
        bots: For each seat that a bot holds from the start, a built-in bot's name, or any object
            with `choose(view)`.
        deals: The first match's first deals, as its `Match` takes them. Shuffles follow them.
        data: JSON values of your own to keep with the table. No seat is shown them.
    """

    __module__ = "trickbit"

    _lock: threading.Lock
    # By seat and logged name, since another process may have handed the seat to another object.
    # It is replaced and never changed, since copies share it.
    _own_bots: dict[tuple[int, str], Bot]
    _data: str  # used only without a file

    def __init__(
        self,
        rules: RulesBase | str | None = None,
        seed: SupportsIndex | None = None,
        path: StrPath | None = None,
        name: str = "main",
        *,
        start: Start | None = None,
        bots: Mapping[int, str | Bot] | None = None,
        deals: Iterable[Any] | None = None,
        data: Mapping[str, Any] | None = None,
    ) -> None:
        if hasattr(self, "_referee"):
            raise made_twice(self)
        name, text = _log.check_name(name), _log.merge_data("{}", {} if data is None else data)
        new = None if rules is None else Opening.checked(rules, seed, start, bots, deals)
        if path is None:
            if new is None:
                raise TypeError("a table needs the rules of a game, or the path of a stored one")
            self._begin(name, Referee(new, logged=False), None, text)
            self._keep_own_bots(bots)
            return
        if new is None and not os.path.exists(path):
            raise NoSuchTable(f"there is no file {os.fspath(path)!r} to reopen a table from")
        database = Database(path)
        try:
            self._begin(name, *_find_or_insert(database, name, new, seed, text))
            self._keep_own_bots(bots)
        except BaseException:
            database.file.close()
            raise
        self._owns_file = True

    @property
    def name(self) -> str:
        """The table's name in its store."""
        return self._name

    @property
    def rules(self) -> RulesBase:
        """The rules of the match."""
        return self._referee.opening.rules

    @property
    def game(self) -> str:
        """The game's name."""
        return self.rules.game

    @property
    def seats(self) -> int:
        """The number of seats."""
        return self.rules.seats

    @property
    def version(self) -> int:
        """The number of commands applied."""
        with self._current() as referee:
            return referee.version

    @property
    def turn(self) -> int | None:
        """The seat that must act; None once the match is over."""
        with self._current() as referee:
            return referee.turn

    @property
    def is_over(self) -> bool:
        """Whether the match has been played out or resigned."""
        return self.turn is None

    @property
    def winner(self) -> int | None:
        """The side that has won: a team, or the player in a game for two. A draw has none."""
        with self._current() as referee:
            return referee.latest.winner

    @property
    def resigned(self) -> int | None:
        """The seat that resigned, if any."""
        with self._current() as referee:
            return referee.latest.resigned

    @property
    def series(self) -> Series:
        """The number of the latest match, and the score of those that are over."""
        with self._current() as referee:
            return referee.series

    @property
    def bots(self) -> dict[int, str]:
        """The name of the bot in each seat that a bot holds."""
        with self._current() as referee:
            return dict(referee.bots)

    @property
    def bot_on_turn(self) -> bool:
        """Whether the table waits for `play_bot`."""
        with self._current() as referee:
            return referee.turn in referee.bots

    def view(self, seat: Seat) -> MatchView:
        """All that `seat` may know, and nothing else."""
        with self._current() as referee:
            return referee.latest.view(self.rules._seat(seat))

    def events(self, seat: Seat, since: Version = None) -> tuple[Event, ...]:
        """What `seat` has been told after version `since`. None is all of the latest match."""
        return tuple(e for update in self.snapshot(seat, since).updates for e in update.events)

    def snapshot(self, seat: Seat, since: Version = None) -> Snapshot:
        """The version, the seat's view and the updates after `since`, all of one instant."""
        seat = self.rules._seat(seat)
        return self._moment([seat]).snapshot(seat, since)

    def spectate(self, since: Version = None) -> PublicSnapshot:
        """As `snapshot`, for a spectator: only what all the seats know."""
        return self._moment([0]).spectate(since)

    def submit(
        self, seat: Seat, action: CardLike, *, command_id: CommandId, version: Version = None
    ) -> Update:
        """Play a card or make a choice. A refused command changes nothing, and its id stays free.

        Args:
            seat: Who acts. Finding out who is calling is the embedder's job.
            action: Anything that the game's `Match.play` takes.
            command_id: A repeat with this seat and id returns the first answer, and does nothing.
            version: The version that the seat saw. None accepts any.

        Raises:
            CommandConflict: The seat has used this id for something else.
            Outdated: The table is not at `version`.
            OutOfTurn: The seat may not act now. No hand was looked at.
            IllegalMove: The rules forbid it. The message tells only of the seat's own hand.
            StoreError: It could not be committed.
        """
        return self._command(seat, command_id, version, "play", self._parse(action, seat))

    def resign(self, seat: Seat, *, command_id: CommandId, version: Version = None) -> Update:
        """Give up the match for this seat's side, on turn or not."""
        return self._command(seat, command_id, version, "resign")

    def hand_over(
        self,
        seat: Seat,
        bot: str | Bot | None = None,
        *,
        command_id: CommandId,
        version: Version = None,
    ) -> Update:
        """Let a bot play for this seat. It moves when `play_bot` is called.

        `bot` is a built-in bot's name, or any object with `choose(view)`. None is "search", or in a
        game without that bot its first one.
        """
        return self._command(seat, command_id, version, "hand_over", self._bot_name(bot), bot)

    def time_out(self, version: SupportsIndex, bot: str | Bot | None = None) -> Update | None:
        """Hand over the seat that has been on turn since `version`, which has run out of time.

        It does nothing, and returns None, if that turn has ended or is a bot's. So a timer that
        fires late, twice or in two processes is harmless. `bot` is as for `hand_over`.
        """
        name = self._bot_name(bot)
        while True:
            with self._current() as referee:
                seat, now = referee.turn, referee.version
                has_ended = checks.integer(version, "version", 0, now) < referee.turn_began
                if has_ended or seat is None or seat in referee.bots:
                    return None
            with suppress(Outdated):
                return self._run(Command(seat, None, "time_out", name), now, bot)

    def take_back(self, seat: Seat, *, command_id: CommandId, version: Version = None) -> Update:
        """Take this seat back from its bot, during the match or after it.

        The turn does not begin anew, and a move whose time has run out is left to the bot.
        """
        return self._command(seat, command_id, version, "take_back")

    def rematch(self, seat: Seat, *, command_id: CommandId, version: Version = None) -> Update:
        """Begin another match under the same rules, once this one is over.

        The version goes on counting. Bots keep their seats, except one that stood in for `seat`.
        """
        return self._command(seat, command_id, version, "rematch")

    def seat_bot(self, seat: Seat, bot: Bot) -> None:
        """Give a reopened table the object that plays for this seat. Only its name is stored."""
        seat = self.rules._seat(seat)
        if not _log.is_own_bot(bot):
            raise TypeError(f"bot must be an object with choose(view), not {checks.brief(bot)}")
        with self._current() as referee:
            name = referee.bots.get(seat, "")
            if not name.startswith(_log.OWN_BOT):
                template = "no bot of your own plays for seat {seat}: hand the seat over to it"
                raise TrickbitError._of("no_own_bot", template, seat=seat)
            self._own_bots = self._own_bots | {(seat, name): bot}

    def play_bot(
        self, *, think_ms: float | None = None, count: SupportsIndex | None = None
    ) -> Update | None:
        """Make one move for the bot on turn; None if no bot is. The budget is `bots.make`'s.

        The bot is given its seat's view, and the table stays open to others while it thinks.
        """
        while True:
            with self._current() as referee:
                seat, version = referee.turn, referee.version
                if seat is None or seat not in referee.bots:
                    return None
                name, view = referee.bots[seat], referee.latest.view(seat)
                own, seed = self._own_bots.get((seat, name)), referee.opening.seed
            if not name.startswith(_log.OWN_BOT):
                key = None if seed is None else derived_seed(seed, version)
                bot = trickbit.bots.make(self.game, name, seed=key, think_ms=think_ms, count=count)
            elif own is None:
                template = (
                    "seat {seat} is played by {bot}: give the table that object with seat_bot"
                )
                raise TrickbitError._of("bot_missing", template, seat=seat, bot=name)
            else:
                bot = own
            action = self._parse(bot.choose(view), seat)
            with suppress(Outdated):
                return self._run(Command(seat, None, "play", action), version)

    def record(
        self,
        *,
        host: bool = False,
        players: Sequence[str] | None = None,
        match: SupportsIndex | None = None,
    ) -> Record:
        """The match so far. Only the host's record has rejected deals and hands still hidden.

        `match` is the number of an earlier one.
        """
        played, resigned = self._outcome(match)
        return Record.of(played, host=host, players=players, resigned=resigned)

    def rejections(self, *, match: SupportsIndex | None = None) -> tuple[Any, ...]:
        """The deals that did not stand, with hands and evidence. Only the host should see them.

        In Kozel each is a `kozel.Rejection`. `match` is as for `record`.
        """
        return _games.named(self.game).rejections(self._outcome(match).match)

    @property
    def data(self) -> dict[str, Any]:
        """A copy of your own data."""
        return dict(json.loads(self._row.data() if self._row else self._data))

    def update_data(self, changes: Mapping[str, Any]) -> None:
        """Replace these keys of your own data, in one step. The version stays as it is."""
        with self._lock:
            if self._row:
                self._row.update_data(changes)
            else:
                self._data = _log.merge_data(self._data, changes)

    def to_bytes(self) -> bytes:
        """The whole table, with every hand, the ids used and your data. Keep it from the seats."""
        with self._current() as referee:
            return _log.pack(self._name, _log.dump(self.data), referee.opening, referee.commands)

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        """Restore what `to_bytes` returned, in memory, checking every command again."""
        name, data, opening, commands = _log.unpack(saved)
        with _log.reading("the saved table's opening", TrickbitError):
            referee = Referee(opening, logged=True)
        for number, command in enumerate(commands, 1):
            with _log.reading(f"the saved table's command {number}", TrickbitError):
                referee.replay(command)
        return cls._of(name, referee, None, data)

    def close(self) -> None:
        """Close the file that `path` opened. A table in memory or from a `Store` has none."""
        if self._row and self._owns_file:
            self._row.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a table in memory, which goes its own way."""
        seated = self.bots.items()
        own_bots = {key: bot for key, bot in self._own_bots.items() if key in seated}
        return self.from_bytes, (self.to_bytes(),), {"_own_bots": own_bots} if own_bots else None

    def __repr__(self) -> str:
        return f"<Table {self._name!r}: {self.game}>"

    @classmethod
    def _of(cls, name: str, referee: Referee, row: Row | None, data: str = "{}") -> Self:
        table = cls.__new__(cls)
        table._begin(name, referee, row, data)
        return table

    def _begin(self, name: str, referee: Referee, row: Row | None, data: str = "{}") -> None:
        self._name, self._referee, self._row, self._data = name, referee, row, data
        self._lock = threading.Lock()
        self._owns_file = False
        self._own_bots = {}
        # Set while the referee may hold more than this many commands, or half of one.
        self._rewind_to: int | None = None

    def _keep_own_bots(self, bots: Mapping[int, Any] | None) -> None:
        for seat, bot in _log.check_bots(bots).items():
            self._own_bots = self._own_bots | self._if_own(seat, bot)

    def _if_own(self, seat: Seat, bot: Any) -> dict[tuple[int, str], Bot]:
        """The entry of `_own_bots` for a caller's object; none for a built-in bot's name."""
        if not _log.is_own_bot(bot):
            return {}
        return {(self.rules._seat(seat), _log.name_of(self.rules, bot)): bot}

    def _bot_name(self, bot: object) -> str:
        return _games.named(self.game).usual_bot if bot is None else _log.name_of(self.rules, bot)

    def _parse(self, action: Any, seat: Seat) -> str:
        typed = self.rules._for_deck(action) if isinstance(action, str) else action
        try:
            return str(self._referee.latest.match.parse_action(typed))
        except TrickbitError:
            if not all(isinstance(legal, Card) for legal in self.view(seat).legal()):
                raise
        # The game's own refusal would list choices that the seat does not have now.
        return str(Card(typed))

    def _moment(self, seats: Iterable[int] | None = None, *, reread: bool = True) -> Moment:
        """The table now, with the views of these seats, or of all."""
        with self._current(reread=reread) as referee:
            return referee.moment(range(self.seats) if seats is None else seats)

    def _outcome(self, number: SupportsIndex | None) -> Outcome:
        """A copy of one match, which may be read without holding up the table."""
        with self._current() as referee:
            played = len(referee.matches)
            index = -1 if number is None else checks.integer(number, "match", 1, played) - 1
            match, resigned = referee.matches[index]
            return Outcome(match.copy(), resigned)

    @contextmanager
    def _current(self, *, reread: bool = True) -> Iterator[Referee]:
        """The referee under the lock, holding exactly what has been committed.

        Without `reread` it may lack what another process has committed since the last call.
        """
        with self._lock:
            if self._rewind_to is not None:
                referee = Referee(self._referee.opening, logged=True)
                for command in self._referee.commands[: self._rewind_to]:
                    referee.replay(command)
                self._referee, self._rewind_to = referee, None
                reread = True  # the failed command may have been committed after all
            if self._row and reread:
                self._rewind_to = self._referee.version
                self._row.catch_up(self._referee)
                self._rewind_to = None
            yield self._referee

    def _command(
        self,
        seat: Seat,
        key: CommandId,
        version: Version,
        kind: str,
        argument: str | None = None,
        bot: object = None,
    ) -> Update:
        command = Command(self.rules._seat(seat), _log.check_id(key), kind, argument)
        seen = None if version is None else checks.integer(version, "version")
        return self._run(command, seen, bot)

    def _run(self, command: Command, version: int | None, bot: Any = None) -> Update:
        """`bot` is what the command hands a seat over to, if it does."""
        own = {} if bot is None else self._if_own(command.seat, bot)
        while True:  # again only if another process committed first
            with self._current() as referee:
                if answer := referee.first_answer(command, version):
                    self._own_bots = own | self._own_bots
                    return answer
                referee.admit(command, version)
                self._rewind_to = referee.version
                try:
                    referee.apply(command)
                except IllegalMove:
                    self._rewind_to = None
                    raise
                if self._row is None or self._row.append(referee):
                    self._rewind_to = None
                    self._own_bots = self._own_bots | own
                    return referee.update(referee.version)


def _find_or_insert(
    database: Database, name: str, new: Opening | None, seed: object, data: str
) -> tuple[Referee, Row]:
    while (row := database.find(name)) is None:
        if new is None:
            raise NoSuchTable(f"{database.file.path} holds no table {name!r}")
        referee = Referee(new, logged=False)
        with suppress(TableExists):
            return referee, database.insert(name, referee, data)
    referee = row.opening()
    if new is not None and new.rules.to_dict() != referee.opening.rules.to_dict():
        raise TrickbitError._of(
            "other_rules",
            "the table {name!r} has other rules: {rules}",
            name=name,
            rules=referee.opening.rules,
        )
    if seed is not None and checks.seed(seed) != referee.opening.seed:
        raise TrickbitError._of(
            "other_seed", "the table {name!r} was not made with this seed", name=name
        )
    return referee, row
