"""`trickbit demo`."""

import time
from collections.abc import Callable
from typing import Annotated, Any

import typer

import trickbit
from trickbit import Suit, bots, duel, events, kozel
from trickbit._base.checks import integer
from trickbit.cli._output import say, say_table
from trickbit.cli.kozel._check import judge, say_verdict

_HANDS = (
    "AS 7S 8S 7H 8H 7D 8D 9D",
    "Дт Дп Дч Дб Тп 10ч 9б 8б",
    "a♥ 10♥ k♥ 9♥ 8♥ q♥ j♥ 7♦",
    "10d qs 7s 8s 7h 8h 7d 8d",
)
_BATCH = 250_000
_TIMINGS = 3


def demo(
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the shuffles.")] = 1,
) -> None:
    """Check some hands, play both games and time the engine.

    Examples:
        trickbit demo
        trickbit demo --seed 5
    """
    integer(seed, "--seed")
    say(f"trickbit {trickbit.__version__}, on the {trickbit.simd()} path", "bold")
    _check_hands()
    _play_kozel(seed)
    _play_duel(seed)
    _time_batches(seed)
    say("\nNext: trickbit --help")


def _heading(text: str) -> None:
    say(f"\n{text}\n{'-' * len(text)}", "bold")


def _check_hands() -> None:
    _heading("Must these Kozel hands be dealt again?")
    for hand in _HANDS:
        say_verdict(judge([hand], Suit.CLUBS, kozel.Rules()))
    chance = kozel.redeal_odds().deal
    say(f"Counted over every possible deal, {float(chance):.2%} are dealt again.")


def _play_out(match: Any, seed: int) -> None:
    """The bot `rules` plays side 0, and `random` plays side 1."""
    sides = [bots.make(match.game, name, seed=seed) for name in ("rules", "random")]
    while not match.is_over:
        match.play(sides[match.turn % 2].choose(match.view(match.turn)))


def _play_kozel(seed: int) -> None:
    _heading("A Kozel match: the rules bot (seats 0 and 2) against random play")
    match = kozel.Match(seed=seed)
    say(match.state)
    _play_out(match, seed)
    for event in match.events:
        if isinstance(event, events.DealEnded):
            break
        if isinstance(event, events.TrickTaken):
            cards = " ".join(f"{card.show():>3}" for card in event.cards)
            say(f"  seat {event.leader} leads {cards}   seat {event.winner} takes {event.points}")
        elif isinstance(event, events.Caught):
            say(f"  {event}")
    for result in match.results:
        say(result)
    say(f"Team {match.winner} wins the match.", "bold")


def _play_duel(seed: int) -> None:
    _heading("A Duel match: the rules bot (player 0) against random play")
    match = duel.Match(seed=seed)
    _play_out(match, seed)
    for result in match.results:
        say(result)
    terms = match.payout_terms
    assert terms is not None
    say(
        f"Player {match.winner} wins, and is paid 2 × {terms.loser_points} points "
        f"+ 3 × {terms.winner_bonus} bonus − {terms.unplayed_value} unplayed = {terms.total}.",
        "bold",
    )


def _time_batches(seed: int) -> None:
    _heading(f"On one core of this machine: the best of {_TIMINGS} runs of {_BATCH:,} deals")
    deals = kozel.batch.deal(_BATCH, seed)
    kozel_start, duel_start = kozel.State(deals[0]), duel.State(duel.batch.deal(1, seed)[0])
    work: dict[str, Callable[[], Any]] = {
        "Kozel hands checked": lambda: kozel.batch.check_redeal(deals).ravel(),
        "Kozel deals dealt, re-deals included": lambda: kozel.batch.deal(_BATCH, seed),
        "Kozel deals played out at random": lambda: kozel.batch.playouts(kozel_start, _BATCH, seed),
        "Duel deals played out at random": lambda: duel.batch.playouts(duel_start, _BATCH, seed),
    }
    rates = {name: max(_rate(call) for _ in range(_TIMINGS)) for name, call in work.items()}
    say_table(
        ["work", ">million a second"],
        [(name, f"{rate / 1e6:,.1f}") for name, rate in rates.items()],
    )


def _rate(call: Callable[[], Any]) -> float:
    began = time.perf_counter()
    return len(call()) / (time.perf_counter() - began)
