"""`trickbit solve`: the exact value of every card, with all hands open."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

import typer

from trickbit import Card, Hand, TrickbitError, _games
from trickbit._base.checks import brief
from trickbit._base.errors import located
from trickbit._core.cards import as_cards
from trickbit.cli import _parts
from trickbit.cli._options import (
    USUAL_GAME,
    Declarer,
    Json,
    Objective,
    TimeLimit,
    Trump,
    checked_game_of_deals,
    with_rules,
)
from trickbit.cli._output import say, say_table
from trickbit.cli._statements import seat_named
from trickbit.cli._typed_deal import read_deal


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, case_sensitive=False)


def _seat(text: str) -> int:
    """A seat's number, which may be given as N, E, S or W."""
    with suppress(ValueError):
        return int(text)
    if (seat := seat_named(text)) is None:
        raise typer.BadParameter(f"{brief(text)} is neither a seat's number nor N, E, S or W")
    return seat


def _game_of(options: dict[str, Any]) -> str:
    """The game that was named, or else the first that has so many seats."""
    seats = len(read_deal(options["hands"]).hands)
    fitting = (name for name, game in _games.GAMES.items() if game.Rules.seats == seats)
    return options["game"] or next(fitting, USUAL_GAME)


@partial(with_rules, game_of=_game_of)
def solve(
    hands: Annotated[
        list[str], typer.Argument(help="The hands from seat 0 on: four for Kozel, two for Duel.")
    ],
    rules: Any,
    game: Annotated[
        str | None,
        typer.Option(
            "--game",
            "-g",
            callback=checked_game_of_deals,
            metavar="GAME",
            help=f"Also {', '.join(_parts.TRICK_GAMES)}. By default the number of hands says.",
        ),
    ] = None,
    leader: Annotated[
        int | None,
        typer.Option(
            metavar="SEAT",
            parser=_seat,
            help="Who leads first: seat 0, or in Duel the holder of RJ.",
        ),
    ] = None,
    played: Annotated[str, _option("CARDS", "The cards played so far, in order.")] = "",
    trump: Trump = None,
    declarer: Declarer = None,
    objective: Annotated[
        Objective | None, _option("GOAL", "Kozel: points (default) or penalty.")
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

    Give the hands as dealt, or as they are after --played. One argument may hold several,
    parted by |, as `trickbit deal` prints them. Values are for the side on turn.

    Examples:
        trickbit solve "QC AS 8H" "7C TS AH" "JD KS TH" "QS 7D KH"
        trickbit solve "JD 8H" "QC QS" "7C 9H" "7D 8D" --played JD --objective penalty
        trickbit solve "8H" "QC QS" "7C 9H" "7D 8D" --played JD
        trickbit solve "RJ 9H 4C" "AS 7D 2H"
        trickbit solve "RJ 9H 4C" "AS 7D 2H" --needs 20,15
        trickbit solve --game belote --trump S "JS AH 7D" "9S TH 8D" "AS KH AD" "7S 8H TD"
        trickbit solve --game bridge --trump NT --leader 2 "N:AQ.2.. K3..2. 2.A..2 4.K.A."
    """
    deal = read_deal(hands)
    each = [rules._for_deck(hand) for hand in deal.hands]
    if len(each) != rules.seats:
        raise TrickbitError(
            f"{rules.game.title()} has {rules.seats} hands, not {len(each)}; quote each hand"
        )
    _parts.call(
        *(rules.game, "solve", "solve", each, rules, rules._for_deck(played), as_json),
        leader=leader,
        trump=deal.trump(trump),
        declarer=declarer,
        objective=objective,
        barred=barred,
        first_lead=first_lead and rules._for_deck(first_lead),
        points=points,
        needs=needs,
        memory_limit=memory_limit,
        time_limit=time_limit,
    )


def read_pair(option: str, text: str) -> tuple[int, int]:
    """An option's two numbers."""
    if not (found := re.fullmatch(r"\s*([0-9]{1,9})\s*[-,: ]\s*([0-9]{1,9})\s*", text)):
        raise TrickbitError(f"{option} takes two numbers, such as 40,35, not {brief(text)}")
    return int(found[1]), int(found[2])


def as_dealt(
    texts: Sequence[str],
    played: str,
    leaders: Sequence[int],
    players: Callable[[int, tuple[Card, ...]], Sequence[int]],
) -> tuple[list[Hand], int]:
    """The hands with the played cards back in them, and the first of `leaders` that fits.

    `players(leader, cards)` tells who played each card.
    """
    hands = []
    for seat, text in enumerate(texts):
        with located(f"seat {seat}"):
            hands.append(Hand(text))
    with located("--played"):
        cards = as_cards(played, repeats=True)
    gone = [card for card in cards if not any(card in hand for hand in hands)]
    if not gone:
        return hands, leaders[0]
    for leader in leaders:
        dealt = list(hands)
        for seat, card in zip(players(leader, cards), cards, strict=False):
            if card in gone:
                dealt[seat] |= card
        if len(set(map(len, dealt))) == 1:
            return dealt, leader
    raise TrickbitError(
        f"{gone[0]} of --played is in no hand, and the hands are not those left after --played: "
        f"they hold {', '.join(str(len(hand)) for hand in hands)} cards. Is --leader right?"
    )


def require_a_turn(state: Any) -> None:
    """Refuses a finished deal."""
    if state.is_over:
        raise TrickbitError("the deal is over, so there is no card to value")


def facts_of(found: Any) -> dict[str, object]:
    """What the solution of any game has."""
    return {"value": found.value, "best": found.best, "moves": found.moves, "line": found.line}


def say_values(moves: Mapping[Card, int], heading: str, sign: str) -> None:
    """Each card's value, and what it loses against the best."""
    best = max(moves.values())
    rows = [
        (card.show(), format(value, sign if value else ""), best - value or "best")
        for card, value in moves.items()
    ]
    say_table(["card", f">{heading}", ">loss"], rows)


def say_line(table: tuple[Card, ...], line: tuple[Card, ...], seats: int) -> None:
    """The line, trick by trick, with the cards that are already on the table in brackets."""
    cards = [f"({card.show()})" for card in table] + [card.show() for card in line]
    say()
    say("A best line:")
    for first in range(0, len(cards), seats):
        say(f"{first // seats + 1:>3}. {' '.join(cards[first : first + seats])}")
