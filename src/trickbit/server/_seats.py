"""Tables, and what their tokens open. Every call here blocks, so it runs in a worker thread."""

import base64
import hashlib
import hmac
import re
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self
from weakref import WeakKeyDictionary

from trickbit import TrickbitError, _games, host
from trickbit._base.json_values import plain
from trickbit._base.language import said
from trickbit._base.message import Message, phrase
from trickbit._game.events import seat_names
from trickbit._game.refusals import MATCH_IN_PLAY
from trickbit._game.rules import RulesBase
from trickbit.bots._make import hint_for
from trickbit.server import _limits, _requests
from trickbit.server._errors import Refusal, bad_token
from trickbit.server._extension import extension_of

DATA_VERSION = 2  # version 1 lacks `hints` and `move_seconds`

_UNNAMED = seat_names()

# The table's name, then 144 secret bits.
_TOKEN = re.compile(r"([A-Za-z0-9_-]{12})[A-Za-z0-9_-]{24}")


@dataclass(frozen=True)
class Settings:
    """What the server keeps as a table's data. It never changes."""

    names: list[str]
    hashes: list[str | None]  # of the seats' tokens
    hints: bool = True
    move_seconds: float | None = None

    @classmethod
    def of(cls, table: host.Table) -> Self:
        data = table.data
        if data.get("version") not in (1, DATA_VERSION):
            raise bad_token()
        return cls(data["names"], data["hashes"], data.get("hints", True), data.get("move_seconds"))

    def players(self) -> list[str]:
        """What each seat is called in a record, which is the same in every language."""
        return [name or _UNNAMED[seat] for seat, name in enumerate(self.names)]

    def labels(self) -> list[str]:
        """What each seat is called, in the current language."""
        return [said(name) for name in self.players()]

    def spectator_token(self, table: str) -> str:
        """It follows from all the hashes, so that any seat can be told it, and is not stored."""
        return table + _derive(" ".join(filter(None, self.hashes)), "spectator")[:24]


@dataclass(frozen=True)
class Seat:
    """What a token opens. A spectator has no `number`."""

    table: host.Table
    number: int | None
    settings: Settings

    @property
    def player(self) -> int:
        """The number, for what a spectator may not do."""
        if self.number is None:
            raise Refusal("forbidden", Message("spectator", "a spectator may only watch"))
        return self.number

    def spectator_token(self) -> str:
        """The token of this table's spectators."""
        return self.settings.spectator_token(self.table.name)

    def record(self, match: int | None) -> str:
        """The text of the players' record."""
        return self.table.record(players=self.settings.players(), match=match).dumps()

    def results(self, match: int | None) -> Any:
        """The JSON of a finished match's results."""
        record = self.table.record(match=match)
        end = record.replay()
        if not end.is_over and record.resigned is None:
            raise Refusal("not_available", MATCH_IN_PLAY)
        return plain(end.results)

    def hint(self, think_ms: float) -> dict[str, Any]:
        """The JSON of `Hint`. The adviser is given the seat's view and nothing else."""
        now = self.table.snapshot(self.player, self.table.version)
        if not self.settings.hints:
            raise Refusal("forbidden", Message("hints_off", "this table plays without hints"))
        if not now.view.legal():
            raise Refusal("out_of_turn", phrase("a hint is for the seat on turn"))
        best, advice = hint_for(now.view, think_ms)
        if advice is None:
            return {"version": now.version, "best": str(best), "unit": None, "moves": []}
        moves = [{"card": str(m.card), "value": m.value, "error": m.error} for m in advice.moves]
        return {"version": now.version, "best": str(best), "unit": advice.unit, "moves": moves}

    def review(self, deal: int, match: int | None, think_ms: float) -> dict[str, Any]:
        """The game's look back at a finished deal. It reads only the players' record."""
        seat, extension = self.player, extension_of(self.table.game)
        record = self.table.record(match=match)
        end = record.replay()
        is_over = end.is_over or record.resigned is not None
        if _games.named(record.game).record.secret_to_the_end and not is_over:
            template = "in this game, the review opens when the match is over"
            raise Refusal("not_available", Message("review_later", template))
        if deal > len(end.results):
            template = "deal {deal} has not been played to its end"
            raise Refusal("not_available", Message("deal_in_play", template, deal=deal))
        if extension.repeats_deals and not (self.settings.hints or is_over):
            template = "at a table without hints, the review opens when the match is over"
            raise Refusal("not_available", Message("review_later", template))
        moves = (move for move in record.moves() if move[0].number == deal)
        return extension.review(moves, seat, think_ms)

    def run(self, command: _requests.Command) -> host.Update:
        """Pass a command on to the table."""
        table, seat = self.table, self.player
        stamp: dict[str, Any] = {"command_id": command.id, "version": command.version}
        if command.type == "play":
            return table.submit(seat, command.action, **stamp)
        if command.type == "resign":
            return table.resign(seat, **stamp)
        if command.type == "take_back":
            return table.take_back(seat, **stamp)
        if command.type == "rematch":
            return table.rematch(seat, **stamp)
        return table.hand_over(seat, command.bot, **stamp)


class Seats:
    """Makes tables, and finds the seat of a token. The store holds only the tokens' hashes."""

    def __init__(self, store: host.Store, max_tables: int, deleted: Callable[[str], None]) -> None:
        self._store, self._max_tables, self._deleted = store, max_tables, deleted
        self._creating = threading.Lock()
        self._settings: WeakKeyDictionary[host.Table, Settings] = WeakKeyDictionary()

    def create(self, request: _requests.NewTable) -> tuple[str, dict[str, Any]]:
        """The table's name and the JSON of `Tokens`. Both follow from the request and its key."""
        rules = _rules_of(request)
        key = (request.key or secrets.token_hex(32)) + _as_text(request)
        name = _derive(key, "table")[:12]
        tokens = [
            None if player.bot else name + _derive(key, f"seat {seat}")[:24]
            for seat, player in enumerate(request.players)
        ]
        settings = Settings(
            names=[player.name.strip() for player in request.players],
            hashes=[token and _hash(token) for token in tokens],
            hints=request.hints,
            move_seconds=request.move_seconds,
        )
        data = {"version": DATA_VERSION, **vars(settings)}
        seated = {seat: player.bot for seat, player in enumerate(request.players) if player.bot}
        with self._creating:
            if name not in self._store:
                self._make_room()
                self._store.create(name, rules, bots=seated, data=data)
        return name, {"tokens": tokens, "spectator": settings.spectator_token(name)}

    def open(self, token: str) -> Seat:
        """The seat that a token opens."""
        if found := _TOKEN.fullmatch(token):
            table, hashed = self._store.open(found[1]), _hash(token)
            if (settings := self._settings.get(table)) is None:
                settings = self._settings[table] = Settings.of(table)
            for seat, known in enumerate(settings.hashes):
                if known and hmac.compare_digest(known, hashed):
                    return Seat(table, seat, settings)
            if hmac.compare_digest(settings.spectator_token(table.name), token):
                return Seat(table, None, settings)
        raise bad_token()

    def _make_room(self) -> None:
        store = self._store
        if len(store) < self._max_tables:
            return
        stale = store.tables(is_over=True, idle_for=_limits.KEEP_FINISHED)
        stale = stale or store.tables(idle_for=_limits.KEEP_UNFINISHED)
        if not stale:
            template = "the server holds its limit of {limit} tables"
            raise Refusal("full", phrase(template, limit=self._max_tables))
        with suppress(host.NoSuchTable):
            store.delete(stale[-1].name)
        self._deleted(stale[-1].name)


def _rules_of(request: _requests.NewTable) -> RulesBase:
    rules = _games.named(request.game).Rules.from_dict(request.rules)
    if len(request.players) != rules.seats:
        template = "{game} has {seats} players, not {given}"
        given = len(request.players)
        raise TrickbitError._of(
            "players", template, game=rules.game, seats=rules.seats, given=given
        )
    if all(player.bot for player in request.players):
        raise TrickbitError._of("only_bots", "at least one player must not be a built-in bot")
    extension_of(rules.game).admit(rules)
    return rules


def _as_text(request: _requests.NewTable) -> str:
    """Newer options are left out at their defaults, so that a key keeps giving the same tokens."""
    fields = _requests.NewTable.model_fields
    unused = {
        name for name in ("hints", "move_seconds") if getattr(request, name) == fields[name].default
    }
    return request.model_dump_json(exclude=unused)


def _derive(key: str, purpose: str) -> str:
    return base64.urlsafe_b64encode(hmac.digest(key.encode(), purpose.encode(), "sha256")).decode()


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
