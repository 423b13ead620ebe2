"""What a worker does: it plays pairs of games, each fixed by the seed and the pair's number."""

import hashlib
import signal
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from trickbit import _games
from trickbit._base import checks
from trickbit._base.once import made_once
from trickbit._game.rules import RulesBase
from trickbit.arena._entrant import Entrant, team_of
from trickbit.arena._fingerprint import fingerprint
from trickbit.arena._player import Player, Surroundings

LARGEST_BATCH = 4096  # pairs
USUAL_MOVE_LIMIT = 60.0  # seconds, to which ten times a bot's `think_ms` is added


@made_once
@dataclass(frozen=True)
class Game:
    """One game between the entrants `a` and `b`. Games compare equal whatever their timings.

    Attributes:
        pair: The number of its pair, which fixes the shuffles.
        side: The team or player that `a` was; the pair's other game has the other.
        seed: The seed of its `Match`.
        score: For `a`: 1 for a win, 0 for a loss, 0.5 for a draw.
        margin: For `a`: the other's penalties less its own in Kozel, and otherwise its points less
            the other's. None after a forfeit.
        forfeit: Why the loser forfeited, if it did.
        moves: How often `a` and `b` had a choice to make.
        seconds: How long they took over those.
        payout: What `a` was paid, or below zero what it paid, if the match ended in a payout.
    """

    __module__ = "trickbit.arena"

    a: str
    b: str
    pair: int
    side: int
    seed: int
    score: float
    margin: int | None
    forfeit: str | None
    moves: tuple[int, int]
    seconds: tuple[float, float] = field(compare=False)
    payout: int | None = field(default=None, compare=False)  # the first release kept none


Pair = tuple[Game, Game]


class Batch(NamedTuple):
    """Some pairs of one pairing. `run` is the same for all the batches of one call."""

    run: bytes
    rules: RulesBase
    unit: str
    seed: int
    move_limit: float | None
    a: Entrant
    b: Entrant
    pairs: Sequence[int]


class Played(NamedTuple):
    """A batch's pairs, and whether a bot took their views together."""

    pairs: list[Pair]
    seconds: float
    together: bool


class Profile(NamedTuple):
    """What is known of a bot once it is loaded."""

    takes_many: bool
    fingerprint: str


class Forfeit(NamedTuple):
    seat: int
    cause: str


class Abandoned(BaseException):
    """Ends a thread whose games have been taken from it."""


class Watch:
    """Shows another thread or process which call of a user's bot is under way.

    Attributes:
        call: The call's number, or 0 between calls, and the seconds that it may take.
        seats: For each game of the batch, 1 more than the seat that is being asked, or 0.
        surroundings: Those of the call, for a thread that gives it up.
    """

    def __init__(self, call: Any = None, seats: Any = None) -> None:
        self.call = [0.0, 0.0] if call is None else call
        self.seats = bytearray(2 * LARGEST_BATCH) if seats is None else seats
        self.surroundings: Surroundings | None = None
        self.is_abandoned = False


def examine(entrant: Entrant, rules: RulesBase, for_journal: bool) -> Profile:
    """Loads a bot, so that a misspelt name or a budget past its limit fails before any game."""
    player = Player(entrant, rules)
    if player.is_built_in:
        player.make(0)
    return Profile(player.takes_many, fingerprint(player) if for_journal else "")


def _derive(*parts: object) -> int:
    """A seed below 2**32, which any generator accepts."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:4])


class _Table:
    """One game in play. `number` counts the games of its batch."""

    def __init__(self, batch: Batch, teams: Sequence[list[Player]], number: int) -> None:
        rules = batch.rules
        self.batch, self.number = batch, number
        self.pair, self.side = batch.pairs[number // 2], number % 2
        # Distinct for each pair of a run, and within the 15 digits that a spreadsheet keeps.
        self.seed = (_derive(batch.seed) << 16) + self.pair
        start = rules._single_deal() if batch.unit == "deal" else None
        self.match = _games.named(rules.game).Match(rules, self.seed, start=start)
        self.only_deal = self.match.number if batch.unit == "deal" else None
        # By seat: 0 where `a` plays and 1 where `b` does, and which of its team sits there.
        self.who = [rules.side(seat) ^ self.side for seat in range(rules.seats)]
        self.players = [
            teams[who][(self.who[:seat].count(who) + self.pair) % len(teams[who])]
            for seat, who in enumerate(self.who)
        ]
        self.bots: dict[int, Any] = {}  # one for each seat, so that partners share no memory
        self.moves, self.seconds = [0, 0], [0.0, 0.0]
        self.forfeit: Forfeit | None = None

    def turn(self) -> int | None:
        if self.forfeit or (self.only_deal and self.match.number != self.only_deal):
            return None
        return self.match.turn

    def bot(self, seat: int) -> Any:
        if seat not in self.bots:
            player = self.players[seat]
            place = ("shared",) if player.is_shared else (self.pair, seat)
            self.bots[seat] = player.make(_derive(self.batch.seed, *place))
        return self.bots[seat]

    def play(self, view: Any, action: Any, seconds: float) -> None:
        try:
            self.match.play(action)
        except (Exception, SystemExit) as error:
            self.lose(view, f"chose {checks.brief(action)}: {_text(str, error)}")
            return
        if len(view.legal()) > 1:
            self.moves[self.who[view.seat]] += 1
            self.seconds[self.who[view.seat]] += seconds

    def lose(self, view: Any, what: str) -> None:
        place = f"deal {view.number}, card {len(view.history) + 1}"
        self.forfeit = Forfeit(view.seat, f"seat {view.seat}, {place}: {what}")

    def result(self) -> Game:
        match, side, margin, cause, payout = self.match, self.side, None, None, None
        if self.forfeit:
            score = float(self.who[self.forfeit.seat])
            cause = printable(self.forfeit.cause[:500])
        else:
            margin = match.standing[side] - match.standing[1 - side]
            lead = margin if match.winner is None else 1 if match.winner == side else -1
            score = 0.5 if lead == 0 else float(lead > 0)
            pays = _games.named(match.game).payout
            if pays and match.winner is not None and self.only_deal is None:
                payout = lead * pays(match)
        labels = str(self.batch.a.label), str(self.batch.b.label)
        moves, seconds = (self.moves[0], self.moves[1]), (self.seconds[0], self.seconds[1])
        return Game(
            *labels, self.pair, side, self.seed, score, margin, cause, moves, seconds, payout
        )


class Referee:
    """Plays one worker's batches of one run, and keeps its shared bots between them."""

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._calls = 0
        self._teams: dict[str | None, list[Player]] = {}

    examine = staticmethod(examine)

    def play(self, batch: Batch, forfeits: Mapping[int, Forfeit]) -> Played:
        """Plays the games that are not among `forfeits` already."""
        teams = [self._team(entrant, batch.rules) for entrant in (batch.a, batch.b)]
        began = time.perf_counter()
        games: dict[int, Game] = {}
        waiting: dict[Player, list[_Table]] = {}  # for the bots that take many views at once

        def play_on(table: _Table) -> None:
            while (seat := table.turn()) is not None:
                player = table.players[seat]
                if player.takes_many:
                    waiting.setdefault(player, []).append(table)
                    return
                self._ask(player, [table], [table.match.view(seat)])
            games[table.number] = table.result()

        for number in range(2 * len(batch.pairs)):
            table = _Table(batch, teams, number)
            table.forfeit = forfeits.get(number)
            play_on(table)
        together = bool(waiting)
        while waiting:
            tables = waiting.pop(player := next(iter(waiting)))
            self._ask(player, tables, [t.match.view(t.match.turn or 0) for t in tables])
            for table in tables:
                play_on(table)
        pairs = [(games[number], games[number + 1]) for number in range(0, len(games), 2)]
        return Played(pairs, time.perf_counter() - began, together)

    def _team(self, entrant: Entrant, rules: RulesBase) -> list[Player]:
        if entrant.label not in self._teams:
            self._teams[entrant.label] = [Player(member, rules) for member in team_of(entrant)]
        return self._teams[entrant.label]

    def _ask(self, player: Player, tables: list[_Table], views: list[Any]) -> None:
        """Has one bot act at these tables. If it fails, it forfeits at all of them."""
        if player.is_built_in:
            table, view = tables[0], views[0]
            bot = table.bot(view.seat)
            began = time.perf_counter()
            action = bot.choose(view)
            table.play(view, action, time.perf_counter() - began)
            return
        watch, limit = self._watch, tables[0].batch.move_limit
        if watch.is_abandoned:
            raise Abandoned
        for table, view in zip(tables, views, strict=True):
            watch.seats[table.number] = view.seat + 1
        self._calls += 1
        watch.surroundings = player.surroundings
        player.surroundings.enter()
        watch.call[1] = limit or USUAL_MOVE_LIMIT + 10 * (player.entrant.think_ms or 0) / 1000
        watch.call[0] = self._calls
        try:
            try:
                bot = tables[0].bot(views[0].seat)
                began = time.perf_counter()
                actions = _choices(bot, views, player.takes_many)
                seconds = (time.perf_counter() - began) / len(views)
            finally:
                if not watch.is_abandoned:  # or else the process has long moved on
                    player.surroundings.leave()
            for table, view, action in zip(tables, views, actions, strict=True):
                table.play(view, action, seconds)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and _hears_ctrl_c():
                raise
            for table, view in zip(tables, views, strict=True):
                table.lose(view, f"raised {_text(repr, error)}")
        watch.call[0] = 0
        for table in tables:
            watch.seats[table.number] = 0


def _choices(bot: Any, views: list[Any], takes_many: bool) -> list[Any]:
    if takes_many or (not hasattr(bot, "choose") and hasattr(bot, "choose_many")):
        return checks.exactly(bot.choose_many(list(views)), len(views), "choose_many's result")
    return [bot.choose(views[0])]


def _hears_ctrl_c() -> bool:
    """Elsewhere a KeyboardInterrupt can only be the bot's own doing."""
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and signal.getsignal(signal.SIGINT) is not signal.SIG_IGN


def _text(convert: Any, error: BaseException) -> str:
    with suppress(Exception):  # the bot's class may be at fault in this too
        return str(convert(error))
    return type(error).__name__


def printable(text: str) -> str:
    """The text with whatever could steer a terminal spelt out."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
