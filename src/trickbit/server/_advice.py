"""Hints from what a seat knows, and the look back at a finished deal with all hands open."""

from typing import Any

from trickbit import Card, bots, kozel
from trickbit.kozel._scene import in_order
from trickbit.server._errors import Refusal
from trickbit.server._seats import Seat


def hint(seat: Seat, think_ms: float) -> dict[str, Any]:
    """The JSON of `Hint`. The adviser is given the seat's view and nothing else."""
    now = seat.table.snapshot(seat.number, seat.table.version)
    legal = now.view.legal()
    if not legal:
        raise Refusal("out_of_turn", "a hint is for the seat on turn")
    if not isinstance(legal[0], Card):
        best = bots.make(now.view.game, "search", think_ms=think_ms).choose(now.view)
        return {"version": now.version, "best": str(best), "unit": None, "moves": []}
    advice = bots.advise(now.view, think_ms=think_ms)
    moves = [{"card": str(m.card), "value": m.value, "error": m.error} for m in advice.moves]
    return {"version": now.version, "best": str(advice.best), "unit": advice.unit, "moves": moves}


def review(seat: Seat, deal: int) -> dict[str, Any]:
    """The JSON of `Review`. It reads the players' record, which holds no deal still in play."""
    if seat.table.game != "kozel":
        raise Refusal("not_available", "Duel is played with open hands: ask for a hint")
    states = []
    if deal <= len(seat.table.view(seat.number).results):
        states = [
            (match.state, action)
            for match, action in seat.table.record().moves()
            if match.number == deal and isinstance(action, Card)
            if isinstance(match.state, kozel.State)
        ]
    if not states:
        raise Refusal("not_available", f"deal {deal} has not been played to its end")
    first = states[0][0]
    hands = [in_order(hand, first.trump, first.rules) for hand in first.hands]
    return {
        "hands": [list(map(str, hand)) for hand in hands],
        "moves": [_judge(state, card) for state, card in states if state.turn == seat.number],
    }


def _judge(state: kozel.State, played: Card) -> dict[str, Any]:
    penalty = kozel.solve(state, "penalty", all_moves=True).moves
    points = kozel.solve(state, "points", all_moves=True).moves
    best = max(points, key=lambda card: (penalty[card], points[card], card == played))
    return {
        role: {"card": str(card), "penalty": penalty[card], "points": points[card]}
        for role, card in (("played", played), ("best", best))
    }
