"""The events of a partie. None tells of a card that has not been shown to both seats."""

from collections.abc import Sequence
from dataclasses import dataclass

from trickbit._base.message import Message
from trickbit._base.once import made_once
from trickbit._core.cards import Card, Hand
from trickbit._game.events import Event, Show, TrickEnded
from trickbit.piquet._position import call_in_words

_FEATS = {
    "blanche": "carte blanche",
    "rouge": "carte rouge",
    "repique": "a repique",
    "pique": "a pique",
    "cards": "the cards",
    "capot": "capot",
}


@made_once
@dataclass(frozen=True)
class CountNamed(Event):
    """Elder, who has carte blanche, named how many cards he will exchange."""

    __module__ = "trickbit.piquet"

    seat: int
    count: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{name} will exchange {count}.", name=names[self.seat])


@made_once
@dataclass(frozen=True)
class Discarded(Event):
    """A seat put out one card, face down."""

    __module__ = "trickbit.piquet"

    _beats = 0

    seat: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{name} put out a card.", name=names[self.seat])


@made_once
@dataclass(frozen=True)
class Exchanged(Event):
    """A seat ended its discard, of `count` cards."""

    __module__ = "trickbit.piquet"

    seat: int
    count: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{name} exchanged {count}.", name=names[self.seat])


@made_once
@dataclass(frozen=True)
class Called(Event):
    """Elder called in one class, and younger answered. The fields are a `Declaration`'s."""

    __module__ = "trickbit.piquet"

    _beats = 2

    seat: int
    kind: str
    length: int
    height: int | None
    answer: str | None

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        template = "{name} called {call}: {answer}." if self.length else "{name} had {call}."
        call = call_in_words(self.kind, self.length, self.height)
        return self._say(template, name=names[self.seat], call=call)


@made_once
@dataclass(frozen=True)
class Shown(Event):
    """A seat showed cards: of a class, with the `points` scored, or of "blanche" or the "talon"."""

    __module__ = "trickbit.piquet"

    _beats = 2

    seat: int
    kind: str
    cards: Hand
    points: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        what = {"blanche": _FEATS["blanche"], "talon": "the rest of the talon"}
        template = "{name} showed {what}: {cards}" + (", for {points}." if self.points else ".")
        return self._say(
            template,
            name=names[self.seat],
            what=what.get(self.kind, f"for the {self.kind}"),
            cards=show(self.cards),
        )


@made_once
@dataclass(frozen=True)
class TalonLeft(Event):
    """Younger left the rest of the talon face down."""

    __module__ = "trickbit.piquet"

    seat: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{name} left the rest of the talon face down.", name=names[self.seat])


@made_once
@dataclass(frozen=True)
class Scored(Event):
    """A seat scored for "blanche", "rouge", "repique", "pique", "cards" or "capot"."""

    __module__ = "trickbit.piquet"

    _beats = 2

    seat: int
    kind: str
    points: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        template = "{name} scored {points} for {feat}."
        return self._say(template, name=names[self.seat], feat=_FEATS[self.kind])


@made_once
@dataclass(frozen=True)
class TrickWon(TrickEnded):
    """The seat `winner` won a trick."""

    __module__ = "trickbit.piquet"

    leader: int
    cards: tuple[Card, ...]
    winner: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{name} won {cards}.", name=names[self.winner], cards=show(self.cards))


@made_once
@dataclass(frozen=True)
class Settled(Event):
    """The partie is over. `won` is what each player wins, which after a draw is nothing."""

    __module__ = "trickbit.piquet"

    won: tuple[int, int]
    rubicon: bool

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        if not any(self.won):
            return self._say("The partie is drawn.")
        template = "{name} is paid {amount}" + (", for a rubicon." if self.rubicon else ".")
        return self._say(template, name=names[self.won[1] > 0], amount=max(self.won))
