"""What a state and a view of a deal have in common. Seat 0 is elder, and comes first in a pair."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from trickbit._base import checks
from trickbit._base.errors import TrickbitError, located
from trickbit._base.message import N_, Message, counted, phrase
from trickbit._base.scene import Scene, Seat, recent_tricks, shown
from trickbit._core.cards import Card, Hand
from trickbit._game.legal import Legal
from trickbit._game.value import Value
from trickbit.piquet._actions import BY_CODE, Action, parse_action, text_of
from trickbit.piquet._combinations import of_the_deck
from trickbit.piquet._rules import USUAL, Rules
from trickbit.piquet._state_core import BONUS_AT, CLASSES, HAND_SIZE, Deal, Sight

ELDER, YOUNGER = 0, 1
ROLES = "elder", "younger"
ANSWERS: dict[str, Message] = {
    answer: answer for answer in (phrase("good"), phrase("equal"), phrase("not good"))
}
_MOST_POINTS = 1000  # before an ending
_MOST_PIPS = 75

_NOTHING = {"point": N_("no point"), "sequence": N_("no sequence"), "set": N_("no set")}
_SEQUENCES = {
    3: N_("a tierce to the {top}"),
    4: N_("a quart to the {top}"),
    5: N_("a quint to the {top}"),
    6: N_("a sixieme to the {top}"),
    7: N_("a septieme to the {top}"),
    8: N_("a huitieme to the {top}"),
}
_SETS = {3: N_("three {value}s"), 4: N_("four {value}s")}
_VALUES = {
    9: phrase("nine"),
    10: phrase("ten"),
    11: phrase("jack"),
    12: phrase("queen"),
    13: phrase("king"),
    14: phrase("ace"),
}


class Declaration(NamedTuple):
    """One class of the declarations, as far as it has been told.

    Attributes:
        kind: "point", "sequence" or "set".
        length: The length that elder called; 0 if he passed.
        height: The pips or the top value that he called; None if he did not have to.
        answer: Younger's "good", "equal" or "not good"; None after a pass.
        shown: The cards that elder and younger have shown.
    """

    kind: str
    length: int
    height: int | None
    answer: str | None
    shown: tuple[Hand, Hand]


Declaration.__module__ = "trickbit.piquet"


def call_in_words(kind: str, length: int, height: int | None) -> Message:
    """Elder's call, such as "a quart to the king"."""
    if not length:
        return phrase(_NOTHING[kind])
    if kind == "point":
        template = counted("length", "a point of {length}")
        if height:
            template = counted("length", "a point of {length}, making {height}")
        return phrase(template, length=length, height=height)
    value = _VALUES[height or 0]
    if kind == "sequence":
        return phrase(_SEQUENCES[length], top=value)
    return phrase(_SETS[length], value=value)


def read_declarations(given: Any) -> list[Declaration]:
    """The three classes, each with the fields of a `Declaration`."""
    declarations = []
    for name, fields in zip(CLASSES, checks.exactly(given, 3, "declarations"), strict=True):
        with located(f"the {name}"):
            kind, length, height, answer, cards = checks.exactly(fields, 5, "a declaration")
            elder, younger = map(of_the_deck, checks.exactly(cards, 2, "shown"))
            declaration = Declaration(
                checks.one_of(kind, "kind", [name]),
                checks.integer(length, "length", 0, HAND_SIZE),
                None if height is None else checks.integer(height, "height", 1, _MOST_PIPS),
                None if answer is None else checks.one_of(answer, "answer", ANSWERS),
                (elder, younger),
            )
        declarations.append(declaration)
    return declarations


def read_ending(given: Any, size: int, rules: Rules) -> dict[str, Any]:
    """The keyword arguments of `State.ending`, for hands of this size."""
    if not isinstance(given, Mapping):
        raise TypeError(f"ending must be a mapping, not {checks.brief(given)}")
    if rules != USUAL:
        raise TrickbitError("no option of the rules bears on an ending")
    checks.refuse_unknown(given, ["leader", "tricks", "points", "pique_open"])
    tricks = checks.pair(given.get("tricks", (0, 0)), "tricks", HAND_SIZE)
    points = checks.pair(given.get("points", (0, 0)), "points", _MOST_POINTS)
    pique_open = checks.flag(given.get("pique_open", False), "pique_open")
    if not size:
        raise TrickbitError("an ending needs a card in each hand")
    if sum(tricks) + size != HAND_SIZE:
        raise TrickbitError(
            f"tricks must add up to {HAND_SIZE - size} with hands of {size}, not to {sum(tricks)}"
        )
    leader = checks.integer(given.get("leader", ELDER), "leader", 0, 1)
    younger_has_scored = points[YOUNGER] or tricks[YOUNGER] or leader == YOUNGER
    may_pique = points[ELDER] < BONUS_AT and not younger_has_scored
    if pique_open and not may_pique:
        raise TrickbitError(
            f"a pique is open only while elder is under {BONUS_AT} and leads, and younger has no "
            "point and no trick"
        )
    # Points of (0, 0) count from the ending's start, and so tell nothing about a pique.
    if may_pique and points[ELDER] and not pique_open:
        raise TrickbitError(
            f"elder has {points[ELDER]} and younger nothing, so a pique is open: give "
            "pique_open=True, or leave out the points to count the rest of the play alone"
        )
    return {"leader": leader, "tricks": tricks, "points": points, "pique_open": pique_open}


class Position(Value):
    """The base of `State` and `View`."""

    __slots__ = ("_core", "_rules")

    game = "piquet"

    _core: Deal | Sight
    _rules: Rules

    @property
    def rules(self) -> Rules:
        """The options in force."""
        return self._rules

    @property
    def phase(self) -> Literal["count", "exchange", "talon", "play", "over"]:
        """What is due: elder's count, a discard, younger's choice about the talon, or a card."""
        return self._core.phase

    @property
    def turn(self) -> int:
        """The seat that must act."""
        return self._core.turn

    @property
    def is_over(self) -> bool:
        """Whether the last trick has been played."""
        return self._core.phase == "over"

    @property
    def leader(self) -> int:
        """The seat that leads, or has led, to this trick."""
        return self._core.leader

    @property
    def trick(self) -> tuple[Card, ...]:
        """The card on the table, if there is one."""
        lead = self._core.lead
        return () if lead is None else (lead,)

    @property
    def tricks(self) -> tuple[int, int]:
        """The tricks won."""
        return self._core.tricks

    @property
    def points(self) -> tuple[int, int]:
        """All that has been scored in this deal. In a view, that is what has been counted aloud."""
        return self._core.points

    @property
    def scores(self) -> dict[str, tuple[int, int]]:
        """The points by their kind, leaving out any that an ending began with.

        The keys are "blanche", "point", "sequence", "set", "rouge", "play", "cards" and "bonus",
        which is a pique or a repique.
        """
        return self._core.scores

    @property
    def exchanged(self) -> tuple[int, int]:
        """How many cards each seat has put out."""
        return self._core.exchanged

    @property
    def declarations(self) -> tuple[Declaration, ...]:
        """The point, sequences and sets, once the exchange is over."""
        return tuple(Declaration(**contest) for contest in self._core.contests)

    @property
    def history(self) -> tuple[Card, ...]:
        """The cards played to the tricks, in order."""
        return _cards_played(self._sight())

    @property
    def players(self) -> tuple[int, ...]:
        """The seat that played each card of `history`."""
        sight = self._sight()
        younger = sight.played[YOUNGER]
        return tuple(int(card in younger) for card in _cards_played(sight))

    def legal(self) -> tuple[Action, ...]:
        """The cards and choices open to the seat on turn. A view has none but its own seat's."""
        return Legal.of(map(BY_CODE.__getitem__, self._core.legal()), parse_action)

    def _sight(self) -> Sight:
        core = self._core
        return core if isinstance(core, Sight) else core.sight(False)

    def _actions(self) -> tuple[Action | None, ...]:
        return tuple(map(BY_CODE.get, self._core.history))

    def _shared_arguments(self) -> dict[str, Any]:
        optional = {
            "talon": self._core.has_talon and text_of(self._core.talon),
            "rules": self._rules != USUAL and self._rules,
            "history": text_of(self._actions()),
            "face_down": self._core.face_down,
            "ending": self._core.ending,
        }
        return {name: value for name, value in optional.items() if value}

    def _drawn(self, title: str, seats: Sequence[Seat], discards: Sequence[Hand]) -> Scene:
        notes = [f"Put out: {shown(cards)}." for cards in discards if cards]
        if any(self._core.talon):
            places = ("?" if card is None else shown([card]) for card in self._core.talon)
            notes.append(f"Talon, from the top: {' '.join(places)}.")
        notes += filter(None, map(_in_words, self.declarations))
        notes.append("Points: {} and {}. Tricks: {} and {}.".format(*self.points, *self.tricks))
        if self.is_over:
            notes.append("The deal is over.")
        tricks = recent_tricks(self.players, self.history, 2, len(self.trick))
        return Scene(title, "seat", seats, tricks, notes)


def _cards_played(sight: Sight) -> tuple[Card, ...]:
    """The last cards of its history, since the discards come before them."""
    cards = [action for action in map(BY_CODE.get, sight.history) if isinstance(action, Card)]
    return tuple(cards[len(cards) - sum(map(len, sight.played)) :])


def _in_words(told: Declaration) -> str:
    call = call_in_words(told.kind, told.length, told.height)
    parts = [f"Elder called {call}: {told.answer}."] if told.length else []
    for role, cards in zip(ROLES, told.shown, strict=True):
        if cards:
            parts.append(f"{role.capitalize()} showed {shown(cards)}.")
    return " ".join(parts)
