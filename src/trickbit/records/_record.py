"""A match's record: writing it, reading it and playing it again."""

import datetime
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self, SupportsIndex

from trickbit import _games
from trickbit._base import checks, files
from trickbit._base.errors import TrickbitError, as_data
from trickbit._base.json_values import typed
from trickbit._base.message import phrase
from trickbit._base.once import made_twice
from trickbit._game.events import Event
from trickbit._game.match import Match
from trickbit._game.rules import RulesBase
from trickbit._game.view import Action
from trickbit.records import _document, _format
from trickbit.records._verify import verified


class Record:
    """The rules, hands and actions of a match, finished or not. It never changes.

    `Record.of(match)` makes one, and `load` and `loads` read one. `Record(document)` takes the
    JSON value. Reading plays every action, so a Record is always consistent.
    """

    __module__ = "trickbit.records"
    __slots__ = ("_deals", "_match", "_shuffles", "_text")

    def __init__(self, document: Mapping[str, Any]) -> None:
        if hasattr(self, "_text"):
            raise made_twice(self)
        with as_data():
            top = _document.header(dict(document) if isinstance(document, Mapping) else document)
            game, rules, start = top["game"], top["rules"], top["start"]
            deals = _document.without_comments(top["deals"])
            entries = list(game.record.read(deals, rules, start.deal))
            self._match, self._deals = verified(game, rules, start, entries)
            self._shuffles = len(entries)
            people = {key: top.get(key) for key in ("players", "resigned")}
            found = _document.document(self._match, self._shuffles, host=True, **people)
            for key in ("winner", "payout"):
                if key in top and checks.integer(top[key], key, -1000) != found.get(key):
                    truth = phrase("nobody has won")
                    if key in found:
                        truth = phrase("the play gives {totals}", totals=found[key])
                    raise TrickbitError._of(
                        "result_wrong",
                        "{key} is given as {given}, but {truth}",
                        key=key,
                        given=top[key],
                        truth=truth,
                    )
        self._text = _format.render(_document.with_notes(found, top, start.deal))

    @classmethod
    def of(
        cls,
        match: Match,
        *,
        host: bool = False,
        players: Sequence[str] | None = None,
        resigned: SupportsIndex | None = None,
        date: datetime.date | str | None = None,
        comment: str | None = None,
    ) -> Self:
        """The record of a match so far.

        Args:
            match: A match of any game.
            host: Keep everything. A player's copy holds no rejected deal, and no hidden card of a
                deal that is still in play. In Piquet it holds no deal until the partie is over.
            players: A name for each seat.
            resigned: The seat that gave up the match, if one did.
            date: When it was played: a date, a datetime or their ISO text.
            comment: Any text about the match.
        """
        if not isinstance(match, Match):
            raise TypeError(f"match must be a Match, not {checks.brief(match)}")
        host = checks.flag(host, "host")
        body = _games.named(match.game).record
        shuffles = match._shuffle_count if host else body.public_shuffles(match)
        if body.secret_to_the_end and not (host or match.is_over or resigned is not None):
            shuffles = 0
        bare = _document.document(match, shuffles, host=host, players=players, resigned=resigned)
        return cls(bare | {"date": date, "comment": comment})

    @property
    def game(self) -> str:
        """The game's name."""
        return self._match.game

    @property
    def rules(self) -> RulesBase:
        """The match's rules."""
        return self._match.rules

    @property
    def players(self) -> tuple[str, ...] | None:
        """The seats' names, if the record has them."""
        return tuple(self.to_json().get("players", ())) or None

    @property
    def resigned(self) -> int | None:
        """The seat that gave up the match, if one did."""
        seat: int | None = self.to_json().get("resigned")
        return seat

    @property
    def date(self) -> datetime.date | None:
        """When the match was played, if the record says. With a time it is a datetime."""
        text = self.to_json().get("date")
        return None if text is None else _format.checked_date(text)

    @property
    def comment(self) -> str | None:
        """The comment on the whole match, if any."""
        text: str | None = self.to_json().get("comment")
        return text

    @property
    def deal_comments(self) -> dict[int, str]:
        """The comments on single deals, by the deal's number."""
        deals = enumerate(self.to_json()["deals"], self._match.start.deal)
        return {number: deal["comment"] for number, deal in deals if "comment" in deal}

    @property
    def events(self) -> tuple[Event, ...]:
        """All that happened in the recorded deals."""
        happened = self._match.events
        if self._shuffles < self._match._shuffle_count:  # the next one is not the record's own
            happened = happened[: self._match._shuffle(self._shuffles).first_event]
        return tuple(happened)

    def replay(self, seed: SupportsIndex | None = None) -> Match:
        """The match after the last recorded action. It shuffles any later deals from `seed`."""
        match = self._new_match(seed)
        for _, action in self._match.actions:
            match.play(action)
        return match

    def moves(self) -> Iterator[tuple[Match, Action]]:
        """Each action, with the match just before it: one object, which moves on as you iterate."""
        match = self._new_match(0)
        for _, action in self._match.actions:
            yield match, action
            match.play(action)

    def to_json(self) -> dict[str, Any]:
        """The record as JSON values."""
        document: dict[str, Any] = json.loads(self._text)
        return document

    def dumps(self) -> str:
        """The record as indented JSON."""
        if len(self._text.encode()) > _format.LARGEST:
            raise TrickbitError._of(
                "too_long", "the record is past the limit of {limit:,} bytes", limit=_format.LARGEST
            )
        return self._text

    def save(self, path: files.StrPath) -> None:
        """Write the record to a file, in UTF-8."""
        files.write(path, self.dumps())

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, Record) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.to_json(),)

    def __repr__(self) -> str:
        return f"<Record of {self.game}: {len(self.to_json()['deals'])} deals>"

    def _new_match(self, seed: SupportsIndex | None) -> Match:
        return type(self._match)(self.rules, seed, self._deals, start=self._match.start)


def loads(text: str | bytes) -> Record:
    """Read a record from its JSON text, and check every move."""
    return Record(_format.parse(text))


def load(path: files.StrPath) -> Record:
    """Read a record from a file, and check every move."""
    data = files.read(path, limit=_format.LARGEST)
    with as_data(path):
        return loads(data)


def rules_from_dict(options: Mapping[str, Any]) -> RulesBase:
    """The rules of the game that `options["game"]` names, as `Rules.to_dict` writes them."""
    with as_data():
        game = _games.named(typed(options, dict, "rules").get("game"))
    return game.Rules.from_dict(options)
