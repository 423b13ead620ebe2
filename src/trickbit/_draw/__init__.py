"""Cards, hands, states and views as text for a terminal and as SVG for a notebook."""

import sys
from itertools import chain
from typing import Any

from trickbit import Card, Hand, Suit, duel, kozel
from trickbit._draw import _duel, _kozel, _svg, _text
from trickbit._draw._scene import Scene, by_suit
from trickbit._types import SuitLike

_LETTERS = str.maketrans({suit.sign: str(suit) for suit in Suit})


def text(thing: Any) -> str:
    """Lines for a person, with letters for the suits if stdout cannot write their signs."""
    lines = thing.show() if isinstance(thing, Card | Hand) else _text.draw(_scene(thing))
    try:
        lines.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except (UnicodeEncodeError, LookupError):
        return lines.translate(_LETTERS)
    return lines


def svg(thing: Any) -> str:
    """A self-contained picture."""
    if isinstance(thing, Card | Hand):
        return _svg.draw_cards(by_suit(Hand(thing)), thing.show() or "no cards")
    return _svg.draw(_scene(thing))


def kozel_hand(hand: Hand, trump: SuitLike, rules: kozel.Rules | None) -> list[Card]:
    """A hand as a player holds it: the trumps and then each suit, strongest first."""
    return list(chain.from_iterable(_kozel.by_class(hand, trump, rules)))


def _scene(thing: object) -> Scene:
    if isinstance(thing, kozel.State | kozel.View):
        return _kozel.scene(thing)
    if isinstance(thing, duel.State | duel.View):
        return _duel.scene(thing)
    raise TypeError(f"cannot draw a {type(thing).__name__}")
