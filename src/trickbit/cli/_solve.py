"""`trickbit solve`: the exact value of every card, with all hands open."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal

import typer

from trickbit import Card, TrickbitError, duel, kozel
from trickbit._base.checks import brief
from trickbit.cli._options import Game, Json, TimeLimit, Trump, trump_of, with_rules
from trickbit.cli._output import say, say_json, say_table


class Goal(StrEnum):
    """Kozel's objectives."""

    POINTS = "points"
    PENALTY = "penalty"


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, case_sensitive=False)


@with_rules
def solve(
    hands: Annotated[
        list[str], typer.Argument(help="The hands from seat 0 on: four for Kozel, two for Duel.")
    ],
    rules: Any,
    game: Annotated[
        Game | None,
        typer.Option(
            "--game", "-g", case_sensitive=False, help="By default the number of hands says."
        ),
    ] = None,
    leader: Annotated[
        int | None, _option("SEAT", "Who leads first: seat 0, or in Duel the holder of RJ.")
    ] = None,
    played: Annotated[str, _option("CARDS", "Cards of those hands to play first, in order.")] = "",
    trump: Trump = None,
    objective: Annotated[
        Goal | None, _option("GOAL", "Kozel: points (default) or penalty.")
    ] = None,
    barred: Annotated[
        list[int] | None, _option("TEAM", "Kozel: a team that may not lead trumps; repeatable.")
    ] = None,
    first_lead: Annotated[str | None, _option("CARD", "Kozel: the card that must open.")] = None,
    points: Annotated[
        str | None, _option("A,B", "Kozel: what teams 0 and 1 took before these hands.")
    ] = None,
    needs: Annotated[
        str | None, _option("A,B", "Duel: solve the race for the points that each still needs.")
    ] = None,
    memory_limit: Annotated[
        int | None, _option("MB", "Duel: refuse what needs more; 2000 by default.")
    ] = None,
    time_limit: TimeLimit = None,
    as_json: Json = False,
) -> None:
    """Give every card's exact value, with all hands open.

    The hands are of one size, and include the cards of --played. One argument may hold several,
    parted by |, as `trickbit deal` prints them. Values are for the side on turn.

    Examples:
        trickbit solve "QC AS 8H" "7C TS AH" "JD KS TH" "QS 7D KH"
        trickbit solve "JD 8H" "QC QS" "7C 9H" "7D 8D" --played JD --objective penalty
        trickbit solve "RJ 9H 4C" "AS 7D 2H"
        trickbit solve "RJ 9H 4C" "AS 7D 2H" --needs 20,15
    """
    hands = [hand for argument in hands for hand in argument.split("|")]
    seats = {Game.KOZEL: 4, Game.DUEL: 2}
    game = game or (Game.DUEL if len(hands) == 2 else Game.KOZEL)
    if len(hands) != seats[game]:
        raise TrickbitError(
            f"{game.title()} has {seats[game]} hands, not {len(hands)}; put each hand in quotes"
        )
    if game == Game.DUEL:
        if rules not in (kozel.Rules(), duel.Rules()):
            raise TrickbitError("no rules change the play of a Duel deal; for a race give --needs")
        _refuse(
            game,
            trump=trump,
            objective=objective,
            barred=barred,
            first_lead=first_lead,
            points=points,
        )
        _solve_duel(_duel_state(hands, leader, played), needs, memory_limit, time_limit, as_json)
        return
    _refuse(game, needs=needs, memory_limit=memory_limit)
    taken = (0, 0) if points is None else _pair("--points", points)
    suit = trump_of(rules, trump)
    state = kozel.State(
        hands, leader or 0, suit, rules, barred or (), first_lead, points=taken, history=played
    )
    _solve_kozel(state, objective == Goal.PENALTY, time_limit, as_json)


def _refuse(game: Game, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise TrickbitError(f"--{name.replace('_', '-')} does not apply to {game.title()}")


def _pair(option: str, text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*([0-9]{1,9})\s*[-,: ]\s*([0-9]{1,9})\s*", text)):
        raise TrickbitError(f"{option} takes two numbers, such as 40,35, not {brief(text)}")
    return int(found[1]), int(found[2])


def _duel_state(hands: list[str], leader: int | None, played: str) -> duel.State:
    if leader is None and Card("RJ") not in duel.State(hands, 0).hands[1]:
        leader = 0
    return duel.State(hands, leader, history=played)


def _require_a_turn(state: kozel.State | duel.State) -> None:
    if state.is_over:
        raise TrickbitError("the deal is over, so there is no card to value")


def _solve_kozel(
    state: kozel.State, by_penalty: bool, time_limit: float | None, as_json: bool
) -> None:
    _require_a_turn(state)
    team = state.turn % 2
    goal: Literal["points", "penalty"] = "penalty" if by_penalty else "points"
    found = kozel.solve(state, goal, team, True, time_limit=time_limit)
    if as_json:
        facts = {"game": "kozel", "turn": state.turn, "team": team, "objective": goal}
        say_json(facts | _facts(found) | {"nodes": found.nodes})
        return
    say(state)
    say()
    if by_penalty:
        say(f"Team {1 - team}'s penalty less team {team}'s, if all play their best:")
    else:
        say(f"The points that team {team} ends with, if all play their best:")
    _say_values(found.moves, goal, "+" if by_penalty else "")
    _say_line(state.trick, found.line, 4)
    if not by_penalty and _ends_in_a_catch(state.copy(), found.line):
        say("This line plays on through a catch. --objective penalty would count it.")


def _ends_in_a_catch(state: kozel.State, line: tuple[Card, ...]) -> bool:
    for card in line:
        state.play(card)
        if state.caught:
            return True
    return False


def _solve_duel(
    state: duel.State,
    needs: str | None,
    megabytes: int | None,
    time_limit: float | None,
    as_json: bool,
) -> None:
    _require_a_turn(state)
    limits: dict[str, Any] = {"time_limit": time_limit}
    if megabytes is not None:
        if megabytes < 1:
            raise TrickbitError(f"--memory-limit must be at least 1, not {brief(megabytes)}")
        limits["memory_limit"] = megabytes * 10**6
    facts = {"game": "duel", "turn": state.turn}
    if needs is not None:
        _solve_race(state, _pair("--needs", needs), limits, facts if as_json else None)
        return
    found = duel.solve(state, True, **limits)
    if as_json:
        say_json(facts | {"objective": "margin"} | _facts(found))
        return
    say(state)
    say()
    say(f"Player {state.turn}'s points less the other's, if both play their best:")
    _say_values(found.moves, "margin", "+")
    _say_line(state.trick, found.line, 2)


def _solve_race(
    state: duel.State,
    needs: tuple[int, int],
    limits: dict[str, Any],
    facts: dict[str, object] | None,
) -> None:
    winners = duel.race_moves(state, needs, **limits)
    if facts is not None:
        best, winner = next(iter(winners.items()))
        moves = {str(card): seat for card, seat in winners.items()}
        say_json(facts | {"objective": "race", "winner": winner, "best": best, "moves": moves})
        return
    say(state)
    say()
    say("Who gets there first in this deal, if player 0 needs {} and player 1 {}:".format(*needs))
    names = {0: "player 0", 1: "player 1", None: "neither"}
    say_table(["card", "winner"], [(card.show(), names[seat]) for card, seat in winners.items()])


def _facts(found: kozel.Solution | duel.Solution) -> dict[str, object]:
    moves = {str(card): value for card, value in found.moves.items()}
    return {"value": found.value, "best": found.best, "moves": moves, "line": found.line}


def _say_values(moves: Mapping[Card, int], heading: str, sign: str) -> None:
    best = max(moves.values())
    rows = [
        (card.show(), format(value, sign if value else ""), best - value or "best")
        for card, value in moves.items()
    ]
    say_table(["card", f">{heading}", ">loss"], rows)


def _say_line(table: tuple[Card, ...], line: tuple[Card, ...], seats: int) -> None:
    """The line, trick by trick, with the cards that are already on the table in brackets."""
    cards = [f"({card.show()})" for card in table] + [card.show() for card in line]
    say()
    say("A best line:")
    for first in range(0, len(cards), seats):
        say(f"{first // seats + 1:>3}. {' '.join(cards[first : first + seats])}")
