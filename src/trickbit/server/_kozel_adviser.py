"""The adviser for a real Kozel table.

The engine numbers the seats from the first leader, and the route numbers them from the asker.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from trickbit import Card, Hand, TrickbitError, bots, kozel
from trickbit._base.json_values import plain
from trickbit._core.cards import as_cards
from trickbit.kozel._real_table import fixed_trump, real_start, real_view
from trickbit.kozel._scene import in_order
from trickbit.server._kozel_bodies import RealDeal

T = TypeVar("T")


def position_of(deal: RealDeal, think_ms: float) -> dict[str, Any]:
    """The JSON of `RealPosition`."""
    rules = kozel.Rules.from_dict(deal.rules)
    named = deal.trump or fixed_trump(rules, first_deal=deal.first_deal)
    if named is None:
        raise TrickbitError._of("no_trump", "you must name the trump")
    trump = rules._trump(named)
    own = -deal.leader % rules.seats
    hand, history = Hand(deal.hand), as_cards(deal.played, repeats=True)

    def view_after(*more: Card) -> kozel.View:
        return real_view(
            hand,
            (*history, *more),
            trump,
            rules,
            seat=own,
            first_deal=deal.first_deal,
            barred=deal.barred,
            face_up=Hand(deal.face_up),
        )

    def from_asker(seat: int) -> int:
        return (seat - own) % rules.seats

    view, us = view_after(), rules.side(own)
    has_score = deal.penalties is not None or deal.eggs > 0
    start = real_start(_turned(deal.penalties or (0, 0), us), deal.eggs) if has_score else None
    advice = None
    if view.legal():
        found = bots.advise(view, start=start, think_ms=think_ms)
        chances = {str(card): _turned(by_seat, own) for card, by_seat in found.trumps.items()}
        advice = found.to_json() | {"trumps": chances}
    return {
        "turn": None if view.is_over else from_asker(view.turn),
        "players": [from_asker(seat) for seat in view.players],
        "trick": plain(view.trick),
        "hand": plain(in_order(view.hand, trump, rules)),
        "trumps": plain(kozel.trumps(trump, rules)),
        "playable": plain(_playable(view, view_after)),
        "points": _turned(view.points, us),
        "advice": advice,
    }


def _turned(values: Sequence[T], first: int) -> list[T]:
    return [*values[first:], *values[:first]]


def _playable(view: kozel.View, view_after: Callable[[Card], kozel.View]) -> Hand:
    """The cards after which the history is still possible."""
    if view.is_over or view.turn == view.seat:
        return view.legal()
    playable = Hand()
    for card in view.candidates[view.turn] | view.known[view.turn]:
        with suppress(TrickbitError):
            view_after(card)
            playable |= card
    return playable
