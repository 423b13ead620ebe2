"""`trickbit simulate`."""

import random
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer
from numpy.typing import NDArray

from trickbit import TrickbitError, _games
from trickbit._base import checks
from trickbit._game.rules import RulesBase
from trickbit.cli import _parts
from trickbit.cli._options import (
    USUAL_GAME,
    DealGameArgument,
    Declarer,
    Json,
    Seed,
    Trump,
    Workers,
    with_rules,
)
from trickbit.cli._output import progress, say, say_json, say_table

_CHUNK = 1 << 17
_DEALS, _MATCHES = 1_000_000, 1000


class Figure(NamedTuple):
    """A number, or a tuple with one for each side, and the format in which people read it."""

    label: str
    value: Any
    form: str = ",.2f"


class Summary(NamedTuple):
    """What the two sides are called, and the figures by their names in JSON."""

    sides: tuple[str, ...]
    figures: dict[str, Figure]


@with_rules
def simulate(
    rules: RulesBase,
    game: DealGameArgument = USUAL_GAME,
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
    declarer: Declarer = None,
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
        trickbit simulate belote --trump H -n 100000
    """
    key, workers = checks.seed(seed), checks.workers(workers)
    unit, count = ("matches", n or _MATCHES) if matches else ("deals", n or _DEALS)
    began = time.perf_counter()
    if not matches:
        sides, figures = _parts.call(
            game, "simulate", "deals", rules, count, key, workers, trump=trump, declarer=declarer
        )
    elif game not in _games.GAMES:
        raise TrickbitError(f"{game.title()} has single deals only, so --matches does not apply")
    elif declarer is not None:
        raise TrickbitError("--declarer does not apply to matches")
    elif trump is None:
        sides, figures = _matches(rules, count, key)
    else:
        raise TrickbitError("in a match the rules choose the trump: use --set trump=SUIT")
    seconds = time.perf_counter() - began
    if as_json:
        run = {"game": game, unit: count, "seed": key, "seconds": seconds, "sides": sides}
        say_json(run | {name: figure.value for name, figure in figures.items()})
        return
    say(f"{game.title()}: {count:,} random {unit} in {seconds:.2f} s, seed {key}", "bold")
    rows = [
        (label, *(format(value, form) for value in by_side))
        for label, by_side, form in figures.values()
        if isinstance(by_side, tuple)
    ]
    say_table(["", *(f">{side}" for side in sides)], rows)
    for label, value, form in figures.values():
        if not isinstance(value, tuple):
            say(f"{label.capitalize()}: {value:{form}}")


def _matches(rules: RulesBase, n: int, seed: int) -> Summary:
    game, chance = _games.named(rules.game), random.Random(seed)
    winners: Counter[int | None] = Counter()
    lengths: Counter[int] = Counter()

    def played() -> Iterator[Any]:
        with progress("matches", n) as advance:
            for _ in range(n):
                match = game.Match(rules, chance.getrandbits(64))
                while not match.is_over:
                    match.play(chance.choice(match.legal_actions()))
                winners[match.winner] += 1
                lengths[len(match.results)] += 1
                yield match
                advance(1)

    # The game's part takes its own figures from each match as it passes, so none is kept.
    finished = played()
    own = _parts.find(game.name, "simulate", "matches")
    others = own(finished, n) if own else {}
    for _ in finished:
        pass
    figures = {
        "wins": Figure("wins", (winners[0] / n, winners[1] / n), ".2%"),
        "mean_deals": Figure("deals in a match, on average", mean(lengths)),
        "most_deals": Figure("deals in the longest match", max(lengths), ","),
    }
    side = "player" if rules.seats == 2 else "team"
    return Summary((f"{side} 0", f"{side} 1"), figures | others)


def chunks(n: int, seed: int, most: int = _CHUNK) -> Iterator[tuple[int, int, int]]:
    """The size, first index and playout seed of each chunk of deals."""
    seeds = random.Random(seed)
    with progress("deals", n) as advance:
        for start in range(0, n, most):
            size = min(most, n - start)
            yield size, start, seeds.getrandbits(64)
            advance(size)


def tally_of(values: NDArray[np.signedinteger[Any]]) -> dict[int, int]:
    """How often each value occurs."""
    lowest = int(values.min())
    counts = np.bincount(values.ravel().astype(np.intp) - lowest)
    return dict(enumerate(counts.tolist(), lowest))


def mean(tally: Mapping[int, int], power: int = 1) -> float:
    """The mean of the values, or of a power of them."""
    return float(sum(value**power * n for value, n in tally.items()) / sum(tally.values()))


def wins(tally: Mapping[int, int]) -> Figure:
    """The shares of values above and below zero."""
    total = sum(tally.values())
    above = sum(n for value, n in tally.items() if value > 0)
    below = sum(n for value, n in tally.items() if value < 0)
    return Figure("wins", (above / total, below / total), ".2%")
