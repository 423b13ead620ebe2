"""A table's whole story, as it is stored: an opening, and a list of commands.

Nothing else is kept. The position, the events and the answers to repeated commands are all worked
out from these, so they cannot disagree with each other.
"""

import dataclasses
import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple
from uuid import UUID

from trickbit import _games
from trickbit._base import checks
from trickbit._base.errors import TrickbitError, located
from trickbit._base.json_values import too_deep
from trickbit._core.cards import as_cards
from trickbit._game.bots import Bot
from trickbit._game.deals import has_order, whole_deal
from trickbit._game.rules import RulesBase, Start
from trickbit._game.value import text_of

FORMAT, VERSION = "trickbit-table", 2
OWN_BOT = "own:"  # begins the name under which a caller's object is logged
LONGEST_NAME = 128
MOST_CHOSEN = 1000
MOST_DATA = 64 * 1024
DEEPEST_DATA = 200  # far from the recursion limit, wherever it is read back
MOST_BYTES = 64 * 1024 * 1024

Packets = list[str]  # each seat's cards and then any talon, in the order dealt


class Command(NamedTuple):
    """One applied command, and the shuffles that it made the host draw. A seat's own has an id."""

    seat: int
    id: str | None
    kind: str
    argument: str | None
    deals: Sequence[Packets] = ()

    @classmethod
    def from_json(cls, fields: Any) -> "Command":
        seat, command_id, kind, argument, deals = fields
        return cls(seat, command_id and check_id(command_id), kind, argument, deals)


class Opening(NamedTuple):
    """How a table was set up, and the shuffles drawn before its first command."""

    rules: RulesBase
    seed: int | None
    start: Start | None
    bots: Mapping[int, str]
    chosen: Sequence[Packets]  # the caller's deals, which come before any shuffle
    deals: Sequence[Packets] = ()

    @classmethod
    def checked(cls, rules: object, seed: object, start: Any, bots: Any, chosen: Any) -> "Opening":
        rules = _games.rules_of(rules)
        _games.require_storable(rules, start)
        seated = {rules._seat(seat): name_of(rules, bot) for seat, bot in check_bots(bots).items()}
        key = None if seed is None else checks.seed(seed)
        return cls(rules, key, start, seated, _chosen_deals(rules, chosen))

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.rules.game,
            "rules": self.rules.to_dict(),
            "seed": self.seed,
            "start": self.start and dataclasses.asdict(self.start),
            "bots": sorted(self.bots.items()),
            "chosen": self.chosen,
            "deals": self.deals,
        }

    @classmethod
    def from_json(cls, fields: Any) -> "Opening":
        game = _games.named(fields["game"])
        start = fields["start"] and game.Start(**fields["start"])
        rules = game.Rules.from_dict(fields["rules"])
        opening = cls.checked(rules, fields["seed"], start, None, fields.get("chosen"))
        bots = {rules._seat(seat): logged_bot(rules, name) for seat, name in fields["bots"]}
        return opening._replace(bots=bots, deals=fields["deals"])


def _chosen_deals(rules: RulesBase, deals: object) -> list[Packets]:
    if deals is None:
        return []
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise TypeError(f"deals must be an iterable of deals, not {checks.brief(deals)}")
    given = list(islice(deals, MOST_CHOSEN + 1))
    if len(given) > MOST_CHOSEN:
        raise TrickbitError._of(
            "too_many_deals", "a table takes {limit:,} chosen deals at most", limit=MOST_CHOSEN
        )
    chosen = []
    for index, deal in enumerate(given):
        with located(f"deals[{index}]"):
            packets = checks.exactly(deal, len(rules.packets), "hands")
            checked = whole_deal(rules, packets)
        chosen.append([_in_order(*packet) for packet in zip(packets, checked, strict=True)])
    return chosen


def _in_order(given: Any, checked: Any) -> str:
    """A packet's text. It keeps the order given, if any, since a game may turn cards up in it."""
    return text_of(as_cards(given) if has_order(given) else checked)


def check_bots(bots: object) -> Mapping[Any, Any]:
    if not isinstance(bots, Mapping | None):
        raise TypeError(f"bots must map seats to bots or names, not {checks.brief(bots)}")
    return bots or {}


def is_own_bot(bot: object) -> bool:
    return isinstance(bot, Bot) and not isinstance(bot, type)


def name_of(rules: RulesBase, bot: object) -> str:
    """The name to log for a built-in bot's name, or for an object of the caller's."""
    if is_own_bot(bot):
        return check_name(OWN_BOT + type(bot).__name__, "a bot's name")
    if not isinstance(bot, str):
        wanted = "a built-in bot's name, or an object with choose(view)"
        raise TypeError(f"a bot must be {wanted}, not {checks.brief(bot)}")
    return _games.named(rules.game).bot_named(bot)


def logged_bot(rules: RulesBase, name: Any) -> str:
    return check_name(name) if name.startswith(OWN_BOT) else name_of(rules, name)


def check_name(name: object, what: str = "a table's name") -> str:
    if not isinstance(name, str):
        raise TypeError(f"{what} must be text, not {checks.brief(name)}")
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise TrickbitError._of(
            "bad_name",
            "{what} must be 1 to {limit} printable characters, not {given}",
            what=what,
            limit=LONGEST_NAME,
            given=checks.brief(name),
        )
    return str(name)


def check_id(command_id: object) -> str:
    if isinstance(command_id, UUID):
        return str(command_id)
    if hasattr(command_id, "__index__"):
        return str(checks.integer(command_id, "command_id", -(2**128), 2**128))
    return check_name(command_id, "command_id")


def dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def merge_data(stored: str, changes: object) -> str:
    """The embedder's data as JSON, with these keys replaced."""
    if not isinstance(changes, Mapping):
        raise TypeError(f"data must be a dict, not {checks.brief(changes)}")
    try:
        text = dump({**json.loads(stored), **json.loads(dump(dict(changes)))})
    except (ValueError, TypeError, RecursionError) as error:
        raise TrickbitError(f"data must hold JSON values only: {error}") from None
    if too_deep(text, DEEPEST_DATA) is not None:
        raise TrickbitError(f"data may nest {DEEPEST_DATA} deep at most")
    if len(text) > MOST_DATA:
        raise TrickbitError._of(
            "data_too_large",
            "data may take {limit:,} bytes as JSON, not {size:,}",
            limit=MOST_DATA,
            size=len(text),
        )
    return text


@contextmanager
def reading(where: str, kind: type[TrickbitError]) -> Iterator[None]:
    """Reports damage without quoting it: what is stored holds every hand."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise kind(f"{where} is damaged") from None


def pack(name: str, data: str, opening: Opening, commands: Sequence[Command]) -> bytes:
    """JSON inside gzip, whose checksum catches the damage that would still replay."""
    head = {"format": FORMAT, "version": VERSION, "name": name, "data": json.loads(data)}
    body = {"opening": opening.to_json(), "commands": commands}
    text = dump(head | body).encode()
    if len(text) >= MOST_BYTES:
        raise TrickbitError._of(
            "table_too_large",
            "this table is past the {limit:,} bytes that can be read back",
            limit=MOST_BYTES,
        )
    return gzip.compress(text, mtime=0)


def unpack(saved: bytes) -> tuple[str, str, Opening, list[Command]]:
    """The reverse of `pack`."""
    if not isinstance(saved, bytes | bytearray | memoryview):
        raise TypeError(f"a saved table is bytes, not {type(saved).__name__}")
    inflater = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
    try:
        text = inflater.decompress(saved, MOST_BYTES)
    except zlib.error as error:
        raise TrickbitError._of(
            "damaged", "these bytes are damaged, or not a saved table: {cause}", cause=error
        ) from None
    if len(text) == MOST_BYTES:
        raise TrickbitError._of(
            "table_too_large",
            "a saved table must unpack to less than {limit:,} bytes",
            limit=MOST_BYTES,
        )
    if not inflater.eof or inflater.unused_data:
        raise TrickbitError._of(
            "damaged", "the saved table is cut short, or has other bytes after it"
        )
    with reading("the saved table", TrickbitError):
        fields = json.loads(text)
        found = fields.get("format"), fields.get("version")
    if found[0] != FORMAT:
        raise TrickbitError._of("wrong_format", "these bytes are not a saved table")
    checks.format_version(found[1], VERSION, "the saved table")
    with reading("the saved table", TrickbitError):
        commands = [Command.from_json(command) for command in fields["commands"]]
        data = merge_data("{}", fields["data"])
        return check_name(fields["name"]), data, Opening.from_json(fields["opening"]), commands
