"""The point-trick game that a command's options describe."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from trickbit import TrickbitError, tricks
from trickbit._base import checks, files
from trickbit._base.errors import as_data
from trickbit._game.rules import LARGEST_RULES_FILE, parse_toml
from trickbit.cli._options import settings_among
from trickbit.tricks._presets import PRESETS
from trickbit.tricks._rules import OPTIONS


@dataclass(frozen=True)
class Family:
    """A game before its trumps and its declarer are known. `own` are rules from a file."""

    game: str
    changes: dict[str, object]
    own: tricks.Rules | None = None

    @property
    def seats(self) -> int:
        return self.any_contract().seats

    @property
    def hand_size(self) -> int:
        return self.any_contract().hand_size

    def _for_deck(self, text: str) -> str:
        """No card of these games has a name that depends on the deck."""
        return text

    def any_contract(self) -> tricks.Rules:
        """Rules that serve where the trumps and the teams make no difference."""
        if self.own:
            return self.contract(None, None)
        return self.contract("none", 0 if PRESETS[self.game].has_declarer else None)

    def contract(self, trump: str | None, declarer: int | None) -> tricks.Rules:
        """The rules of one deal."""
        preset = PRESETS.get(self.game)
        wanted = {"trump": preset is not None, "declarer": bool(preset and preset.has_declarer)}
        for name, given in (("trump", trump), ("declarer", declarer)):
            if given is not None and not wanted[name]:
                raise TrickbitError(f"--{name} does not apply to {self.title}")
            if given is None and wanted[name]:
                raise TrickbitError(f"{self.title} needs {_ASKED[name]}")
        rules = self.own
        if rules is None:
            rules = PRESETS[self.game].rules(trump, *([] if declarer is None else [declarer]))
        with as_data("--set"):
            return rules.replace(**self.changes)

    @property
    def title(self) -> str:
        return "a game from --rules" if self.own else self.game.title()


_ASKED = {"trump": "--trump: C, S, H or D, or NT for none", "declarer": "--declarer SEAT"}


def family(game: str, rules_file: Path | None = None, changes: Iterable[str] = ()) -> Family:
    """A ready-made game, or for the name `tricks` the one in the file."""
    settings = settings_among("--set", dict.fromkeys(OPTIONS), changes)
    if game in PRESETS:
        if rules_file is not None:
            raise TrickbitError("a game of your own from --rules is called tricks, not " + game)
        return Family(game, settings)
    if rules_file is None:
        raise TrickbitError("the game tricks is your own: describe it in --rules FILE")
    data = files.read(rules_file, limit=LARGEST_RULES_FILE)
    with as_data(rules_file):
        given = parse_toml(data)
        checks.refuse_unknown(given, ("teams", "trumps", "suits", "points", *OPTIONS))
        if missing := [key for key in ("teams", "suits") if key not in given]:
            raise TrickbitError(f"{missing[0]} must be given")
        return Family(game, settings, tricks.Rules(**given))
