"""The events of a partie. None tells of a card that has not been shown to both seats."""

from collections.abc import Sequence
from dataclasses import dataclass

from trickbit._base.message import Message, counted, phrase
from trickbit._base.once import made_once
from trickbit._base.scene import by_suit
from trickbit._core.cards import Card, Hand
from trickbit._game.events import Event, Show, TrickEnded
from trickbit.piquet._position import ANSWERS, call_in_words

_FEATS = {
    "blanche": phrase("carte blanche"),
    "rouge": phrase("carte rouge"),
    "repique": phrase("a repique"),
    "pique": phrase("a pique"),
    "cards": phrase("the cards"),
    "capot": phrase("capot"),
}
_SHOWN = {
    "blanche": _FEATS["blanche"],
    "talon": phrase("the rest of the talon"),
    "point": phrase("for the point"),
    "sequence": phrase("for the sequence"),
    "set": phrase("for the set"),
}


@made_once
@dataclass(frozen=True)
class CountNamed(Event):
    """Elder, who has carte blanche, named how many cards he will exchange."""

    __module__ = "trickbit.piquet"

    seat: int
    count: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say(counted("count", "{who} will exchange {count}."), who=names[self.seat])


@made_once
@dataclass(frozen=True)
class Discarded(Event):
    """A seat put out one card, face down."""

    __module__ = "trickbit.piquet"

    _beats = 0

    seat: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{who} put out a card.", who=names[self.seat])


@made_once
@dataclass(frozen=True)
class Exchanged(Event):
    """A seat ended its discard, of `count` cards."""

    __module__ = "trickbit.piquet"

    seat: int
    count: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say(counted("count", "{who} exchanged {count}."), who=names[self.seat])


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
        who, call = names[self.seat], call_in_words(self.kind, self.length, self.height)
        if self.answer is None:
            return self._say("{who} had {call}.", who=who, call=call)
        answer = ANSWERS[self.answer]
        return self._say("{who} called {call}: {answer}.", who=who, call=call, answer=answer)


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
        template = "{who} showed {what}: {cards}."
        if self.points:
            template = counted("points", "{who} showed {what}: {cards}, for {points}.")
        return self._say(
            template,
            who=names[self.seat],
            what=_SHOWN[self.kind],
            cards=show([card for run in by_suit(self.cards) for card in run]),
        )


@made_once
@dataclass(frozen=True)
class TalonLeft(Event):
    """Younger left the rest of the talon face down."""

    __module__ = "trickbit.piquet"

    seat: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{who} left the rest of the talon face down.", who=names[self.seat])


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
        template = counted("points", "{who} scored {points} for {feat}.")
        return self._say(template, who=names[self.seat], feat=_FEATS[self.kind])


@made_once
@dataclass(frozen=True)
class TrickWon(TrickEnded):
    """The seat `winner` won a trick."""

    __module__ = "trickbit.piquet"

    leader: int
    cards: tuple[Card, ...]
    winner: int

    def _sentence(self, names: Sequence[str], show: Show) -> Message:
        return self._say("{who} won {cards}.", who=names[self.winner], cards=show(self.cards))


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
        template = "{who} is paid {amount}."
        if self.rubicon:
            template = "{who} is paid {amount}, for a rubicon."
        return self._say(template, who=names[self.won[1] > 0], amount=max(self.won))
