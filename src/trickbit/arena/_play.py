"""What a worker does: it plays pairs of games, each fixed by the seed and the pair's number."""

import hashlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from trickbit import _games
from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._game.rules import RulesBase
from trickbit._game.view import MatchView
from trickbit.arena._entrant import Entrant, maker
from trickbit.bots import Bot


@dataclass(frozen=True)
class Game:
    """One game between the entrants `a` and `b`. Games compare equal whatever their timings.

    Attributes:
        pair: The number of its pair, which fixes the shuffles.
        side: The team or player that `a` was; the pair's other game has the other.
        seed: The seed of its `Match`.
        score: For `a`: 1 for a win, 0 for a loss, 0.5 for a draw.
        margin: For `a`: the other's penalties less its own in Kozel, its points less the other's
            in Duel. None after a forfeit.
        forfeit: Why the loser forfeited, if it did.
        moves: How often `a` and `b` had a choice to make.
        seconds: How long they took over those.
    """

    __module__ = "trickbit.arena"

    a: str
    b: str
    pair: int
    side: int
    seed: int
    score: float
    margin: int | None
    forfeit: str | None
    moves: tuple[int, int]
    seconds: tuple[float, float] = field(compare=False)


class Batch(NamedTuple):
    """Some pairs of one pairing."""

    rules: RulesBase
    unit: str
    seed: int
    a: Entrant
    b: Entrant
    pairs: Sequence[int]


def play_batch(batch: Batch) -> tuple[list[tuple[Game, Game]], float]:
    """The pairs, and the seconds that each took."""
    makers = maker(batch.a, batch.rules), maker(batch.b, batch.rules)
    began = time.perf_counter()
    pairs = [(_play(batch, makers, n, 0), _play(batch, makers, n, 1)) for n in batch.pairs]
    return pairs, (time.perf_counter() - began) / len(pairs)


def _derive(*parts: object) -> int:
    """A seed below 2**32, which any generator accepts."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:4])


def _play(batch: Batch, makers: Sequence[Callable[[int], Bot]], pair: int, side: int) -> Game:
    rules, one_deal = batch.rules, batch.unit == "deal"
    # Distinct for each pair of a run, and within the 15 digits that a spreadsheet keeps.
    seed = (_derive(batch.seed) << 16) + pair
    start = rules._single_deal() if one_deal else None
    match = _games.named(rules.game).Match(rules, seed, start=start)
    first, bots = match.number, dict[int, Bot]()
    moves, seconds = [0, 0], [0.0, 0.0]

    def result(score: float, margin: int | None, forfeit: str | None = None) -> Game:
        labels = str(batch.a.label), str(batch.b.label)
        timings = (moves[0], moves[1]), (seconds[0], seconds[1])
        return Game(*labels, pair, side, seed, score, margin, forfeit, *timings)

    while (seat := match.turn) is not None and not (one_deal and match.number != first):
        view, who = match.view(seat), rules.side(seat) ^ side
        action: object = None
        try:
            if seat not in bots:  # one for each seat, so that partners share no memory
                bots[seat] = makers[who](_derive(batch.seed, pair, seat))
            began = time.perf_counter()
            action = bots[seat].choose(view)
            took = time.perf_counter() - began
        except (Exception, SystemExit) as error:
            return result(float(who), None, _cause(view, f"raised {error!r}"))
        try:
            match.play(action)
        except (TrickbitError, TypeError) as error:
            return result(float(who), None, _cause(view, f"chose {checks.brief(action)}: {error}"))
        if len(view.legal()) > 1:
            moves[who] += 1
            seconds[who] += took

    margin = match.standing[side] - match.standing[1 - side]
    if match.winner is not None:
        return result(float(match.winner == side), margin)
    return result(0.5 if margin == 0 else float(margin > 0), margin)


def _cause(view: MatchView, what: str) -> str:
    text = f"seat {view.seat}, deal {view.number}, card {len(view.history) + 1}: {what}"[:500]
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
