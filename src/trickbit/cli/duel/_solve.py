"""`trickbit solve` for Duel."""

from typing import Any

from trickbit import Card, Hand, TrickbitError, duel
from trickbit._base.checks import brief, integer
from trickbit._base.errors import located
from trickbit.cli._output import say, say_json, say_table
from trickbit.cli._solve import as_dealt, facts_of, read_pair, require_a_turn, say_line, say_values


def solve(
    hands: list[str],
    rules: duel.Rules,
    played: str,
    as_json: bool,
    *,
    leader: int | None = None,
    needs: str | None = None,
    memory_limit: int | None = None,
    time_limit: float | None = None,
) -> None:
    """Values each card for the player on turn, by the margin or by the race."""
    if rules != duel.Rules():
        raise TrickbitError("no rules change the play of a Duel deal; for a race give --needs")
    with located("seat 1"):
        usual = (1, 0) if "RJ" in Hand(hands[1]) else (0, 1)
    leaders = usual if leader is None else [integer(leader, "leader", 0, 1)]
    state = duel.State(*as_dealt(hands, played, leaders, _players), history=played)
    require_a_turn(state)
    limits: dict[str, Any] = {"time_limit": time_limit}
    if memory_limit is not None:
        if memory_limit < 1:
            raise TrickbitError(f"--memory-limit must be at least 1, not {brief(memory_limit)}")
        limits["memory_limit"] = memory_limit * 10**6
    facts = {"game": "duel", "turn": state.turn}
    if needs is not None:
        _solve_race(state, read_pair("--needs", needs), limits, facts if as_json else None)
        return
    found = duel.solve(state, True, **limits)
    if as_json:
        say_json(facts | {"objective": "margin"} | facts_of(found))
        return
    say(state)
    say()
    say(f"Player {state.turn}'s points less the other's, if both play their best:")
    say_values(found.moves, "margin", "+")
    say_line(state.trick, found.line, 2)


def _players(leader: int, cards: tuple[Card, ...]) -> list[int]:
    """Who played each card. The state that is made of them checks it."""
    return [(leader + number // 2 + number) % 2 for number in range(len(cards))]


def _solve_race(
    state: duel.State,
    needs: tuple[int, int],
    limits: dict[str, Any],
    facts: dict[str, object] | None,
) -> None:
    winners = duel.race_moves(state, needs, **limits)
    if facts is not None:
        best, winner = next(iter(winners.items()))
        say_json(facts | {"objective": "race", "winner": winner, "best": best, "moves": winners})
        return
    say(state)
    say()
    say("Who gets there first in this deal, if player 0 needs {} and player 1 {}:".format(*needs))
    names = {0: "player 0", 1: "player 1", None: "neither"}
    say_table(["card", "winner"], [(card.show(), names[seat]) for card, seat in winners.items()])
