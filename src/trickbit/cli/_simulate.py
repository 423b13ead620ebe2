"""`trickbit simulate`."""

import functools
import random
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import numpy as np
import typer
from numpy.typing import NDArray

from trickbit import Card, Suit, TrickbitError, duel, kozel
from trickbit._base import checks
from trickbit.cli._options import (
    Game,
    GameArgument,
    Json,
    Seed,
    Trump,
    Workers,
    trump_of,
    with_rules,
)
from trickbit.cli._output import progress, say, say_json, say_table

_CHUNK = 1 << 17
_DEALS, _MATCHES = 1_000_000, 1000
# No loss on points costs an odd penalty, so at this price a catch can be told from them all.
_CATCH = 1
_OUTCOMES = {2: "penalty_2", 4: "penalty_4", 6: "penalty_6", _CATCH: "caught"}
_RED_JOKER = np.uint64(1 << int(Card("RJ")))
_LABELS = {
    "penalty_2": "takes 2 penalties",
    "penalty_4": "takes 4 penalties",
    "penalty_6": "takes 6 penalties",
    "caught": "has its queen caught",
    "mean_points": "mean points",
    "mean_bonus": "mean bonus",
    "mean_penalties": "mean penalties",
    "eggs": "deals that end 60-60",
    "catches": "deals that end in a catch",
    "draws": "drawn deals",
    "mean_deals": "deals in a match, on average",
    "most_deals": "deals in the longest match",
    "redeals_per_deal": "re-deals before a deal, on average",
    "mean_margin": "the leader's mean margin",
    "margin_deviation": "its standard deviation",
    "mean_payout": "mean payout",
}
_SHARES = {"wins", "eggs", "catches", "draws", *_OUTCOMES.values()}

Figures = dict[str, Any]
"""Named figures. A tuple holds one for each side."""


@with_rules
def simulate(
    rules: kozel.Rules | duel.Rules,
    game: GameArgument = Game.KOZEL,
    n: Annotated[
        int | None,
        typer.Option(
            "-n",
            min=1,
            max=10**12,
            metavar="N",
            help=f"How many; by default {_DEALS:,} deals or {_MATCHES:,} matches.",
        ),
    ] = None,
    matches: Annotated[
        bool, typer.Option("--matches", help="Play whole matches, on one core.")
    ] = False,
    seed: Seed = None,
    trump: Trump = None,
    workers: Workers = 1,
    as_json: Json = False,
) -> None:
    """Play deals or matches at random, and summarise them.

    Each action is drawn uniformly from the legal ones. In a single Kozel deal the dealer's team is
    barred from leading trumps, and card points are counted as if play went on through a catch.

    Examples:
        trickbit simulate -n 1000000 --seed 1
        trickbit simulate kozel --matches -n 500 --preset tula
        trickbit simulate duel --json
    """
    key, suit, count = checks.seed(seed), trump_of(rules, trump), n or _DEALS
    workers, unit, began = checks.workers(workers), "deals", time.perf_counter()
    if matches:
        if trump is not None:
            raise TrickbitError("in a match the rules choose the trump: use --set trump=SUIT")
        count, unit = n or _MATCHES, "matches"
        if isinstance(rules, kozel.Rules):
            sides, figures = ("team 0", "team 1"), _kozel_matches(rules, count, key)
        else:
            sides, figures = ("player 0", "player 1"), _duel_matches(rules, count, key)
    elif isinstance(rules, kozel.Rules):
        sides = "leader's team", "dealer's team"
        figures = _kozel_deals(rules, suit, count, key, workers)
    else:
        sides, figures = ("leader", "responder"), _duel_deals(count, key, workers)
    seconds = time.perf_counter() - began
    if as_json:
        run = {"game": game, unit: count, "seed": key, "seconds": seconds, "sides": sides}
        say_json(run | figures)
        return
    say(f"{game.title()}: {count:,} random {unit} in {seconds:.2f} s, seed {key}", "bold")
    _say_figures(sides, figures)


def _say_figures(sides: tuple[str, str], figures: Figures) -> None:
    def shown(name: str, value: float) -> str:
        if name in _SHARES:
            return f"{value:.2%}"
        return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"

    say_table(
        ["", *(f">{side}" for side in sides)],
        [
            (_LABELS.get(name, name), *(shown(name, value) for value in pair))
            for name, pair in figures.items()
            if isinstance(pair, tuple)
        ],
    )
    for name, value in figures.items():
        if not isinstance(value, tuple):
            say(f"{_LABELS[name].capitalize()}: {shown(name, value)}")


def _chunks(n: int, seed: int) -> Iterator[tuple[int, int, int]]:
    """The size, first index and playout seed of each chunk of deals."""
    seeds = random.Random(seed)
    with progress("deals", n) as advance:
        for start in range(0, n, _CHUNK):
            size = min(_CHUNK, n - start)
            yield size, start, seeds.getrandbits(64)
            advance(size)


def _tally(values: NDArray[np.signedinteger[Any]]) -> dict[int, int]:
    lowest = int(values.min())
    counts = np.bincount(values.ravel().astype(np.intp) - lowest)
    return dict(enumerate(counts.tolist(), lowest))


def _mean(tally: Mapping[int, int], power: int = 1) -> float:
    return float(sum(value**power * n for value, n in tally.items()) / sum(tally.values()))


def _wins(tally: Mapping[int, int]) -> tuple[float, ...]:
    """The shares of values above and below zero."""
    total = sum(tally.values())
    return tuple(
        sum(n for value, n in tally.items() if sign * value > 0) / total for sign in (1, -1)
    )


def _kozel_deals(rules: kozel.Rules, trump: Suit, n: int, seed: int, workers: int) -> Figures:
    marked = rules.replace(catch_penalty=_CATCH if rules.catch_penalty else 0)
    values: Counter[int] = Counter()
    points: Counter[int] = Counter()
    for size, start, key in _chunks(n, seed):
        hands = kozel.batch.deal(size, seed, start, trump, rules, workers=workers)
        state = kozel.State(hands[0], 0, trump, marked, barred_teams=[1])
        play = functools.partial(kozel.batch.playouts, state, 1, key, hands=hands, workers=workers)
        values.update(_tally(play(objective="penalty")))
        points.update(_tally(play(objective="points")))
    return {
        "wins": _wins(values),
        **{name: (values[-cost] / n, values[cost] / n) for cost, name in _OUTCOMES.items()},
        "mean_points": (_mean(points), kozel.points(rules.deck) - _mean(points)),
        "eggs": values[0] / n,
    }


def _duel_deals(n: int, seed: int, workers: int) -> Figures:
    margins: Counter[int] = Counter()
    for size, start, key in _chunks(n, seed):
        hands = duel.batch.deal(size, seed, start, workers=workers)
        hands = np.where(hands[:, :1] & _RED_JOKER, hands, hands[:, ::-1])
        played = duel.batch.playouts(duel.State(hands[0]), 1, key, hands=hands, workers=workers)
        margins.update(_tally(played))
    return {
        "wins": _wins(margins),
        "draws": margins[0] / n,
        "mean_margin": _mean(margins),
        "margin_deviation": max(_mean(margins, 2) - _mean(margins) ** 2, 0) ** 0.5,
    }


def _random_matches(kind: Any, rules: object, n: int, seed: int) -> Iterator[Any]:
    chance = random.Random(seed)
    with progress("matches", n) as advance:
        for _ in range(n):
            match = kind(rules, chance.getrandbits(64))
            while not match.is_over:
                match.play(chance.choice(match.legal_actions()))
            yield match
            advance(1)


def _kozel_matches(rules: kozel.Rules, n: int, seed: int) -> Figures:
    wins, penalties = [0, 0], np.zeros(2)
    lengths: Counter[int] = Counter()
    eggs = catches = redeals = 0
    for match in _random_matches(kozel.Match, rules, n, seed):
        results = match.results
        wins[match.winner] += 1
        penalties += match.penalties
        lengths[len(results)] += 1
        eggs += sum(result.is_eggs for result in results)
        catches += sum(result.caught_team is not None for result in results)
        redeals += sum(result.redeals for result in results)
    # Penalties for re-deals can end a match before any deal is played.
    deals = max(sum(length * count for length, count in lengths.items()), 1)
    return {
        "wins": (wins[0] / n, wins[1] / n),
        "mean_penalties": tuple((penalties / n).tolist()),
        "mean_deals": _mean(lengths),
        "most_deals": max(lengths),
        "redeals_per_deal": redeals / deals,
        "eggs": eggs / deals,
        "catches": catches / deals,
    }


def _duel_matches(rules: duel.Rules, n: int, seed: int) -> Figures:
    wins, points, bonus, payout = [0, 0], np.zeros(2), np.zeros(2), 0
    lengths: Counter[int] = Counter()
    for match in _random_matches(duel.Match, rules, n, seed):
        wins[match.winner] += 1
        points += match.points
        bonus += match.bonus
        payout += match.payout
        lengths[match.number] += 1
    return {
        "wins": (wins[0] / n, wins[1] / n),
        "mean_points": tuple((points / n).tolist()),
        "mean_bonus": tuple((bonus / n).tolist()),
        "mean_deals": _mean(lengths),
        "most_deals": max(lengths),
        "mean_payout": payout / n,
    }
