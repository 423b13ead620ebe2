"""`trickbit demo`."""

import time
from collections.abc import Callable
from typing import Annotated, Any

import typer

import trickbit
from trickbit import Suit, bots, duel, events, kozel
from trickbit._base.blocks import headers
from trickbit._base.checks import integer
from trickbit._base.language import said, show, speaks_english, tr
from trickbit._base.message import counted
from trickbit._base.scene import shown
from trickbit.cli._output import say, say_table
from trickbit.cli.kozel._check import judge, say_verdict
from trickbit.kozel._scene import in_order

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
    """Check some hands, play Kozel and Duel and time the engine.

    Examples:
        trickbit demo
        trickbit demo --seed 5
    """
    integer(seed, "--seed")
    say(
        tr(
            "trickbit {version}, on the {path} path",
            version=trickbit.__version__,
            path=trickbit.simd(),
        ),
        "bold",
    )
    _check_hands()
    _play_kozel(seed)
    _play_duel(seed)
    _time_batches(seed)
    say("\n" + tr("Next: trickbit --help"))


def _heading(text: str) -> None:
    say(f"\n{text}\n{'-' * len(text)}", "bold")


def _check_hands() -> None:
    _heading(tr("Must these Kozel hands be dealt again?"))
    for hand in _HANDS:
        say_verdict(judge([hand], Suit.CLUBS, kozel.Rules()))
    chance = kozel.redeal_odds().deal
    say(tr("Counted over every possible deal, {chance:.2%} are dealt again.", chance=float(chance)))


def _play_out(match: Any, seed: int) -> None:
    """The bot `rules` plays side 0, and `random` plays side 1."""
    sides = [bots.make(match.game, name, seed=seed) for name in ("rules", "random")]
    while not match.is_over:
        match.play(sides[match.turn % 2].choose(match.view(match.turn)))


def _play_kozel(seed: int) -> None:
    _heading(tr("A Kozel match: the rules bot (seats 0 and 2) against random play"))
    match = kozel.Match(seed=seed)
    assert match.state is not None
    say(match.state if speaks_english() else _hands(match.state))
    _play_out(match, seed)
    for event in match.events:
        if isinstance(event, events.DealEnded):
            break
        if isinstance(event, events.TrickTaken):
            cards = " ".join(f"{show(card):>3}" for card in event.cards)
            template = counted(
                "points", "seat {leader} leads {cards}   seat {winner} takes {points}"
            )
            say("  " + tr(template, **vars(event) | {"cards": cards}))
        elif isinstance(event, events.Caught):
            say(f"  {said(event._sentence([], shown))}")
    for result in match.results:
        say(result._sentence())
    say(tr("Team {team} wins the match.", team=match.winner), "bold")


def _hands(state: kozel.State) -> str:
    """The deal in the current language, which a state's own picture is not."""
    hands = (shown(in_order(hand, state.trump, state.rules)) for hand in state.hands)
    return "\n".join(
        "  " + tr("seat {seat}: {cards}", seat=seat, cards=cards)
        for seat, cards in enumerate(hands)
    )


def _play_duel(seed: int) -> None:
    _heading(tr("A Duel match: the rules bot (player 0) against random play"))
    match = duel.Match(seed=seed)
    _play_out(match, seed)
    for result in match.results:
        say(result._sentence())
    terms = match.payout_terms
    assert terms is not None
    say(
        tr(
            "Player {seat} wins, and is paid 2 × {points} points + 3 × {bonus} bonus − "
            "{unplayed} unplayed = {total}.",
            seat=match.winner,
            points=terms.loser_points,
            bonus=terms.winner_bonus,
            unplayed=terms.unplayed_value,
            total=terms.total,
        ),
        "bold",
    )


def _time_batches(seed: int) -> None:
    _heading(
        tr(
            "On one core of this machine: the best of {runs} runs of {deals:,} deals",
            runs=_TIMINGS,
            deals=_BATCH,
        )
    )
    deals = kozel.batch.deal(_BATCH, seed)
    kozel_start, duel_start = kozel.State(deals[0]), duel.State(duel.batch.deal(1, seed)[0])
    work: dict[str, Callable[[], Any]] = {
        tr("Kozel hands checked"): lambda: kozel.batch.check_redeal(deals).ravel(),
        tr("Kozel deals dealt, re-deals included"): lambda: kozel.batch.deal(_BATCH, seed),
        tr("Kozel deals played out at random"): lambda: kozel.batch.playouts(
            kozel_start, _BATCH, seed
        ),
        tr("Duel deals played out at random"): lambda: duel.batch.playouts(
            duel_start, _BATCH, seed
        ),
    }
    rates = {name: max(_rate(call) for _ in range(_TIMINGS)) for name, call in work.items()}
    say_table(
        headers("work | >million a second"),
        [(name, tr("{rate:,.1f}", rate=rate / 1e6)) for name, rate in rates.items()],
    )


def _rate(call: Callable[[], Any]) -> float:
    began = time.perf_counter()
    return len(call()) / (time.perf_counter() - began)
