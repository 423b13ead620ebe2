"""The base of every game's rules, with their dictionary and TOML forms, and of a match's start."""

import dataclasses
import json
from collections.abc import Mapping
from typing import Any, ClassVar, Self, SupportsIndex

from trickbit._base import checks, files
from trickbit._base.checks import refuse_unknown
from trickbit._base.errors import TrickbitError, as_data
from trickbit._base.message import counted, phrase
from trickbit._base.once import made_once
from trickbit._core.cards import Hand

VERSION = 1
LAST_DEAL = 1_000_000
LARGEST_RULES_FILE = 16_384
_LONGEST_LINE = 500  # also bounds how deep a dotted key can nest


def field_names(cls: Any) -> list[str]:
    """The options of a dataclass."""
    return [field.name for field in dataclasses.fields(cls) if field.init]


def changed_options(options: Any) -> str:
    """The keyword arguments of a dataclass that are not at their defaults, as they are typed."""
    values = ((field, getattr(options, field.name)) for field in dataclasses.fields(options))
    return ", ".join(f"{field.name}={value!r}" for field, value in values if value != field.default)


@made_once
@dataclasses.dataclass(frozen=True, kw_only=True)
class Start:
    """Where a match resumes. A game adds its score."""

    deal: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "deal", checks.integer(self.deal, "deal", 1, LAST_DEAL))


class RulesBase:
    """A game's options, as a frozen dataclass in which each has a default."""

    __slots__ = ()
    game: ClassVar[str]
    seats: ClassVar[int]

    @property
    def deck(self) -> Hand:
        """All the cards."""
        raise NotImplementedError

    @property
    def packets(self) -> tuple[int, ...]:
        """The size of each seat's hand as dealt, and then of the talon if there is one."""
        return (len(self.deck) // self.seats,) * self.seats

    def side(self, seat: SupportsIndex) -> int:
        """The side, 0 or 1, for which a seat plays."""
        return self._seat(seat) % 2

    def replace(self, **changes: Any) -> Self:
        """These rules with some options changed."""
        refuse_unknown(changes, field_names(self))
        return dataclasses.replace(self, **changes)  # type: ignore[type-var]

    def to_dict(self) -> dict[str, Any]:
        """The game's name and every option, as JSON values."""
        return {"game": self.game, **{name: getattr(self, name) for name in field_names(self)}}

    @classmethod
    def from_dict(cls, options: Mapping[str, Any]) -> Self:
        """The rules that a dictionary describes. Options left out keep their defaults."""
        if not isinstance(options, Mapping):
            raise TypeError(f"rules are a mapping of options, not {type(options).__name__}")
        rest = dict(options)
        with as_data():
            version = checks.integer(rest.pop("version", 1), "version", 1)
            checks.format_version(version, VERSION, phrase("this set of rules"))
            if str(game := rest.pop("game", cls.game)).strip().lower() != cls.game:
                raise TrickbitError(
                    phrase("game is {given}, not '{game}'", given=checks.brief(game), game=cls.game)
                )
            return cls._from_options(rest)

    def to_toml(self) -> str:
        """Every option as TOML, where `false` stands for None."""
        options = {"version": VERSION, **self.to_dict()}
        tables = {key: value for key, value in options.items() if isinstance(value, dict)}
        text = _toml_lines({key: options[key] for key in options if key not in tables})
        return text + "".join(f"\n[{key}]\n{_toml_lines(table)}" for key, table in tables.items())

    @classmethod
    def from_toml(cls, text: str | bytes) -> Self:
        """The rules that TOML describes."""
        return cls.from_dict(parse_toml(text))

    def save(self, path: files.StrPath) -> None:
        """Write the rules to a TOML file."""
        files.write(path, self.to_toml())

    @classmethod
    def load(cls, path: files.StrPath) -> Self:
        """Read the rules from a TOML file."""
        data = files.read(path, limit=LARGEST_RULES_FILE)
        with as_data(path):
            return cls.from_toml(data)

    def _seat(self, seat: object) -> int:
        return checks.integer(seat, "seat", 0, self.seats - 1)

    def _for_deck(self, text: str) -> str:
        """Typed cards, with any name that depends on the deck made plain."""
        return text

    def _single_deal(self) -> Start | None:
        """Where a match starts if only one ordinary deal of it is to be played."""
        return None

    @classmethod
    def _from_options(cls, options: dict[str, Any]) -> Self:
        refuse_unknown(options, [*field_names(cls), "game", "version"])
        return cls(**options)

    def _fewest(self) -> dict[str, Any]:
        """The fewest options from which `from_dict` gives these rules."""
        return {key: value for key, value in self.to_dict().items() if key != "game"}


def _toml_lines(options: Mapping[str, Any]) -> str:
    # Numbers, booleans and plain words are spelled alike in JSON and TOML.
    return "".join(
        f"{key} = {json.dumps(False if value is None else value)}\n"
        for key, value in options.items()
    )


def parse_toml(data: str | bytes) -> dict[str, Any]:
    """The table that a rules file holds."""
    import tomllib

    text = files.decode(data, limit=LARGEST_RULES_FILE, what=phrase("a rules file"))
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _LONGEST_LINE and not line.lstrip().startswith("#"):
            raise TrickbitError(
                phrase(
                    counted("limit", "line {line} is longer than {limit} characters"),
                    line=number,
                    limit=_LONGEST_LINE,
                )
            )
    try:
        table = tomllib.loads(text + "\n")  # a fault on the last line then names its number
    except tomllib.TOMLDecodeError as error:
        raise TrickbitError(phrase("not valid TOML: {cause}", cause=error)) from None
    except RecursionError:
        raise TrickbitError(phrase("rules hold no nested lists")) from None
    if not table:
        raise TrickbitError(phrase("the rules file holds no option"))
    return table
