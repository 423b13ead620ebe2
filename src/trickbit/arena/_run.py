"""Runs a round robin."""

from collections.abc import Iterable, Iterator, Mapping, Set
from concurrent.futures import Executor
from itertools import combinations, islice
from typing import Literal, SupportsIndex

from trickbit import _games
from trickbit._base import checks, executors, files
from trickbit._base.checks import one_of
from trickbit._base.errors import TrickbitError
from trickbit._game.rules import RulesBase
from trickbit.arena import _journal
from trickbit.arena._entrant import Entrant, Factory, enter, maker, name_of
from trickbit.arena._journal import Pair
from trickbit.arena._play import Batch, play_batch
from trickbit.arena._results import Results

MOST_ENTRANTS = 64
MOST_PAIRS = 5_000_000  # in all pairings together: every game is held in memory
BATCH_SECONDS = 0.25  # long enough to hide an executor's overhead, short enough to lose little


def arena(
    game: RulesBase | str,
    bots: Iterable[str | Factory | Entrant],
    pairs: SupportsIndex = 100,
    *,
    seed: SupportsIndex = 0,
    think_ms: float | None = None,
    count: SupportsIndex | None = None,
    unit: Literal["match", "deal"] = "match",
    executor: Executor | None = None,
    workers: SupportsIndex = -1,
    journal: files.StrPath | None = None,
    progress: executors.Progress | None = None,
) -> Results:
    """Let every two bots play pairs of games: the same shuffles twice, with the sides exchanged.

    A bot that raises or plays illegally forfeits that game. With `count` budgets the results depend
    on the seed alone, and not on where, in what order or in how many sittings the games are played.

    Args:
        game: The rules of any game, or a game's name.
        bots: Two or more. Each is an `Entrant` or what one takes; text may end in options, as in
            `"search,think_ms=200,label=slow"`.
        pairs: How many each pairing plays. All pairings get the same shuffles.
        seed: Fixes the shuffles and the bots' seeds.
        think_ms: The time for a move, for bots without a budget of their own.
        count: A repeatable budget for them.
        unit: Whether a game is a whole match or a single deal.
        executor: Where to play. It is left open. By default, on local processes.
        workers: The number of those: -1 is one for each core, and 1 plays in this process.
        journal: A file that gains each finished pair. A later call with the same settings plays
            only what it lacks, and may ask for more pairs.
        progress: Called with the pairs finished and the pairs in all.
    """
    rules, seed = _games.rules_of(game), checks.integer(seed, "seed")
    entrants = _entrants(bots, think_ms, count, rules)
    pairings = list(combinations(entrants, 2))
    pairs = checks.integer(pairs, "pairs", 1, MOST_PAIRS // len(pairings))
    workers = executors.check(executor, workers, progress)
    settings = {
        "game": rules.game,
        "rules": rules.to_dict(),
        "unit": one_of(unit, "unit", ("match", "deal")),
        "seed": seed,
        "entrants": [
            {"label": e.label, "bot": name_of(e), "think_ms": e.think_ms, "count": e.count}
            for e in entrants
        ],
    }
    played: dict[tuple[object, object], dict[int, Pair]] = {
        (a.label, b.label): {} for a, b in pairings
    }

    def keep(finished: Iterable[Pair]) -> None:
        for pair in finished:
            if pair[0].pair < pairs and (key := (pair[0].a, pair[0].b)) in played:
                played[key].setdefault(pair[0].pair, pair)
        if progress:
            progress(sum(map(len, played.values())), pairs * len(pairings))

    sizes = dict.fromkeys(played, 1)

    def batches() -> Iterator[Batch]:
        for a, b in pairings:
            key = a.label, b.label
            missing = (n for n in range(pairs) if n not in played[key])
            while numbers := list(islice(missing, sizes[key])):
                yield Batch(rules, unit, seed, a, b, numbers)

    def finish(batch: Batch, result: tuple[list[Pair], float]) -> None:
        finished, seconds = result
        if journal is not None:
            _journal.append(journal, finished)
        # One quick pair, such as a forfeit, must not make the next batch a long one.
        fits = int(BATCH_SECONDS / max(seconds, 1e-5))
        sizes[batch.a.label, batch.b.label] = max(1, min(fits, 4 * len(finished)))
        keep(finished)

    keep([] if journal is None else _journal.resume(journal, settings))
    executors.run(play_batch, batches(), finish, executor, workers)
    games = (game for done in played.values() for n in range(pairs) for game in done[n])
    return Results(settings, tuple(games))


def _entrants(bots: object, think_ms: object, count: object, rules: RulesBase) -> list[Entrant]:
    if isinstance(bots, str | Set | Mapping) or not isinstance(bots, Iterable):
        raise TypeError(f"bots must be a sequence of two or more, not {checks.brief(bots)}")
    entrants = [enter(entry, think_ms, count) for entry in islice(bots, MOST_ENTRANTS + 1)]
    if not 2 <= len(entrants) <= MOST_ENTRANTS:
        raise TrickbitError(f"a tournament takes from 2 to {MOST_ENTRANTS} bots")
    labels: set[str] = set()
    for place, e in enumerate(entrants):
        maker(e, rules)  # a misspelt name fails now, not in a worker
        label, number = str(e.label), 1
        while label in labels:
            number += 1
            label = f"{e.label!s:.90} ({number})"
        labels.add(label)
        entrants[place] = Entrant(e.bot, label=label, think_ms=e.think_ms, count=e.count)
    return entrants
