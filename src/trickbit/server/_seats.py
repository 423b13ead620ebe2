"""Tables and the tokens of their seats. Every call here blocks, so it runs in a worker thread."""

import base64
import hashlib
import hmac
import re
import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from trickbit import TrickbitError, _games, bots, host
from trickbit._game.rules import RulesBase
from trickbit.server import _limits, _requests
from trickbit.server._errors import Refusal, bad_token
from trickbit.server._extension import extension_of

DATA_VERSION = 1

# The table's name, then 144 secret bits.
_TOKEN = re.compile(r"([A-Za-z0-9_-]{12})[A-Za-z0-9_-]{24}")


@dataclass(frozen=True)
class Seat:
    """What a token opens."""

    table: host.Table
    number: int
    names: list[str]

    def state(self, since: int | None) -> dict[str, Any]:
        """The JSON of `SeatState`."""
        now = self.table.snapshot(self.number, since)
        return {
            "version": now.version,
            "view": extension_of(now.view.game).view_json(now.view),
            "players": [{"name": n, "bot": now.bots.get(i)} for i, n in enumerate(self.names)],
            "resigned": now.resigned,
            "updates": [update.to_json() for update in now.updates],
        }

    def hint(self, think_ms: float) -> dict[str, Any]:
        """The JSON of `Hint`. The adviser is given the seat's view and nothing else."""
        now = self.table.snapshot(self.number, self.table.version)
        if not now.view.legal():
            raise Refusal("out_of_turn", "a hint is for the seat on turn")
        game = _games.named(now.view.game)
        if not game.values_cards(now.view):
            best = bots.make(game.name, game.usual_bot, think_ms=think_ms).choose(now.view)
            return {"version": now.version, "best": str(best), "unit": None, "moves": []}
        advice = bots.advise(now.view, think_ms=think_ms)
        moves = [{"card": str(m.card), "value": m.value, "error": m.error} for m in advice.moves]
        return {
            "version": now.version,
            "best": str(advice.best),
            "unit": advice.unit,
            "moves": moves,
        }

    def review(self, deal: int) -> dict[str, Any]:
        """The game's look back at a finished deal."""
        return extension_of(self.table.game).review(self.table, self.number, deal)

    def run(self, command: _requests.Command) -> host.Update:
        """Pass a command on to the table."""
        table, seat = self.table, self.number
        stamp: dict[str, Any] = {"command_id": command.id, "version": command.version}
        if command.type == "play":
            return table.submit(seat, command.action, **stamp)
        if command.type == "resign":
            return table.resign(seat, **stamp)
        if command.type == "take_back":
            return table.take_back(seat, **stamp)
        if table.version > _limits.LAST_HAND_OVER:
            raise Refusal("not_available", "this table has had too many commands for that")
        return table.hand_over(seat, command.bot, **stamp)


class Seats:
    """Makes tables, and finds the seat of a token. The store holds only the tokens' hashes."""

    def __init__(self, store: host.Store, max_tables: int) -> None:
        self._store, self._max_tables = store, max_tables
        self._creating = threading.Lock()

    def create(self, request: _requests.NewTable) -> tuple[str, list[str | None]]:
        """The table's name and each seat's token. Both follow from the request and its key."""
        rules = _rules_of(request)
        key = (request.key or secrets.token_hex(32)) + request.model_dump_json()
        name = _derive(key, "table")[:12]
        tokens = [
            None if player.bot else name + _derive(key, f"seat {seat}")[:24]
            for seat, player in enumerate(request.players)
        ]
        data = {
            "version": DATA_VERSION,
            "names": [player.name.strip() for player in request.players],
            "hashes": [token and _hash(token) for token in tokens],
        }
        seated = {seat: player.bot for seat, player in enumerate(request.players) if player.bot}
        with self._creating:
            if name not in self._store:
                self._make_room()
                self._store.create(name, rules, bots=seated, data=data)
        return name, tokens

    def open(self, token: str) -> Seat:
        """The seat that a token opens."""
        if found := _TOKEN.fullmatch(token):
            table, hashed = self._store.open(found[1]), _hash(token)
            data = table.data
            if data.get("version") == DATA_VERSION:
                for seat, known in enumerate(data["hashes"]):
                    if known and hmac.compare_digest(known, hashed):
                        return Seat(table, seat, data["names"])
        raise bad_token()

    def _make_room(self) -> None:
        store = self._store
        if len(store) < self._max_tables:
            return
        stale = store.tables(is_over=True, idle_for=_limits.KEEP_FINISHED)
        stale = stale or store.tables(idle_for=_limits.KEEP_UNFINISHED)
        if not stale:
            raise Refusal("full", f"the server holds its limit of {self._max_tables} tables")
        with suppress(host.NoSuchTable):
            store.delete(stale[-1].name)


def _rules_of(request: _requests.NewTable) -> RulesBase:
    rules = _games.named(request.game).Rules.from_dict(request.rules)
    if len(request.players) != rules.seats:
        raise TrickbitError(f"{rules.game} has {rules.seats} players, not {len(request.players)}")
    if all(player.bot for player in request.players):
        raise TrickbitError("at least one player must not be a built-in bot")
    extension_of(rules.game).admit(rules)
    return rules


def _derive(key: str, purpose: str) -> str:
    return base64.urlsafe_b64encode(hmac.digest(key.encode(), purpose.encode(), "sha256")).decode()


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
