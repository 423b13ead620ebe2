"""`trickbit solve` for point-trick games."""

from functools import partial

from trickbit import tricks
from trickbit.cli._output import say, say_json
from trickbit.cli._solve import as_dealt, facts_of, require_a_turn, say_line, say_values
from trickbit.cli.tricks._rules import Family
from trickbit.tricks._state_core import players_of


def solve(
    hands: list[str],
    family: Family,
    played: str,
    as_json: bool,
    *,
    leader: int | None = None,
    trump: str | None = None,
    declarer: int | None = None,
    time_limit: float | None = None,
) -> None:
    """Values each card for the team on turn."""
    rules = family.contract(trump, declarer)
    leaders = range(rules.seats) if leader is None else [leader]
    dealt, leader = as_dealt(hands, played, leaders, partial(players_of, rules))
    state = tricks.State(dealt, rules, leader, played)
    require_a_turn(state)
    team = rules.teams[state.turn]
    found = tricks.solve(state, team, True, time_limit=time_limit)
    if as_json:
        facts = {"game": family.game, "turn": state.turn, "team": team}
        say_json(facts | facts_of(found) | {"nodes": found.nodes})
        return
    counts_tricks = rules.per_trick == 1 and not (rules.points or rules.last_trick or rules.sweep)
    unit = "tricks" if counts_tricks else "points"
    say(state)
    say()
    say(f"The {unit} that team {team} ends with, if all play their best:")
    say_values(found.moves, unit, "")
    say_line(state.trick, found.line, rules.seats)
