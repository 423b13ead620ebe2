"""`trickbit solve` for Kozel."""

from collections.abc import Sequence
from typing import Literal

from trickbit import Card, kozel
from trickbit.cli._output import say, say_json
from trickbit.cli._solve import as_dealt, facts_of, read_pair, require_a_turn, say_line, say_values
from trickbit.kozel._rules_core import setup_of


def solve(
    hands: list[str],
    rules: kozel.Rules,
    played: str,
    as_json: bool,
    *,
    leader: int | None = None,
    trump: str | None = None,
    objective: str = "points",
    barred: Sequence[int] = (),
    first_lead: str | None = None,
    points: str = "0,0",
    time_limit: float | None = None,
) -> None:
    """Values each card for the team on turn."""
    suit, taken = rules._trump(trump), read_pair("--points", points)
    leaders = range(rules.seats) if leader is None else [leader]
    dealt, leader = as_dealt(hands, played, leaders, setup_of(rules, suit).players)
    state = kozel.State(
        dealt, leader, suit, rules, barred, first_lead, points=taken, history=played
    )
    by_penalty = objective == "penalty"
    require_a_turn(state)
    team = rules.side(state.turn)
    goal: Literal["points", "penalty"] = "penalty" if by_penalty else "points"
    found = kozel.solve(state, goal, team, True, time_limit=time_limit)
    if as_json:
        facts = {"game": "kozel", "turn": state.turn, "team": team, "objective": goal}
        say_json(facts | facts_of(found) | {"nodes": found.nodes})
        return
    say(state)
    say()
    if by_penalty:
        say(f"Team {1 - team}'s penalty less team {team}'s, if all play their best:")
    else:
        say(f"The points that team {team} ends with, if all play their best:")
    say_values(found.moves, goal, "+" if by_penalty else "")
    say_line(state.trick, found.line, 4)
    if not by_penalty and _ends_in_a_catch(state.copy(), found.line):
        say("This line plays on through a catch. --objective penalty would count it.")


def _ends_in_a_catch(state: kozel.State, line: tuple[Card, ...]) -> bool:
    for card in line:
        state.play(card)
        if state.caught:
            return True
    return False
