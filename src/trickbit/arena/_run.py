"""Runs a round robin."""

import dataclasses
import os
import pkgutil
from collections.abc import Iterable, Iterator, Mapping, Set
from concurrent.futures import Executor
from contextlib import ExitStack, suppress
from itertools import combinations, islice
from pathlib import Path
from typing import Literal, SupportsIndex

from trickbit import _games
from trickbit._base import checks, executors, files
from trickbit._base.checks import one_of
from trickbit._base.errors import TrickbitError
from trickbit._base.version import __version__
from trickbit._game.rules import RulesBase
from trickbit.arena import _journal
from trickbit.arena._entrant import Entrant, Factory, enter, is_built_in, name_of, team_of, to_json
from trickbit.arena._play import LARGEST_BATCH, Batch, Pair, Played, Profile, examine
from trickbit.arena._results import Results
from trickbit.arena._workers import Processes, dismiss_worker, play_batch

MOST_ENTRANTS = 64
MOST_PAIRS = 5_000_000  # in all pairings together: every game is held in memory
BATCH_SECONDS = 0.25  # long enough to hide an executor's overhead, short enough to lose little
PAIRS_TOGETHER = 256  # in a batch at least, for a bot that takes many views at once


def arena(
    game: RulesBase | str,
    bots: Iterable[str | Factory | Entrant],
    pairs: SupportsIndex = 100,
    *,
    seed: SupportsIndex = 0,
    think_ms: float | None = None,
    count: SupportsIndex | None = None,
    unit: Literal["match", "deal"] = "match",
    move_limit: float | None = None,
    executor: Executor | None = None,
    workers: SupportsIndex = -1,
    journal: files.StrPath | None = None,
    progress: executors.Progress | None = None,
) -> Results:
    """Let every two bots play pairs of games: the same shuffles twice, with the sides exchanged.

    A bot that raises, hangs or plays illegally forfeits that game. With `count` budgets the results
    depend on the seed alone, and not on where, in what order or in how many sittings they are
    played.

    Args:
        game: The rules of any game, or a game's name.
        bots: Two or more. Each is an `Entrant` or what one takes; text may end in options, as in
            `"search,think_ms=200,label=slow"`.
        pairs: How many each pairing plays. All pairings get the same shuffles.
        seed: Fixes the shuffles and the bots' seeds.
        think_ms: The time for a move, for bots without a budget of their own.
        count: A repeatable budget for them.
        unit: Whether a game is a whole match or a single deal.
        move_limit: The seconds after which a bot that is not built in forfeits for not answering.
            None is a minute more than ten times its `think_ms`.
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
    limit = None if move_limit is None else checks.positive(move_limit, "move_limit")
    unit_name = one_of(unit, "unit", ("match", "deal"))
    kept_in = None if journal is None else Path(journal).absolute()
    settings = {
        "game": rules.game,
        "rules": rules.to_dict(),
        "unit": unit_name,
        "seed": seed,
        "entrants": list(map(to_json, entrants)),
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
    fewest_together = min(PAIRS_TOGETHER, -(-pairs // workers))
    run, made_by = os.urandom(8), []

    def batches() -> Iterator[Batch]:
        for a, b in pairings:
            key = a.label, b.label
            if any(profile.takes_many for profile in profiles[a.label] + profiles[b.label]):
                sizes[key] = fewest_together
            missing = (n for n in range(pairs) if n not in played[key])
            while numbers := list(islice(missing, sizes[key])):
                yield Batch(run, rules, unit_name, seed, limit, a, b, numbers)

    def finish(batch: Batch, result: Played) -> None:
        if kept_in is not None:
            _journal.append(kept_in, result.pairs)
        if __version__ not in made_by:
            made_by.append(__version__)
        # One quick pair, such as a forfeit, must not make the next batch a long one.
        growth = min(4, BATCH_SECONDS / max(result.seconds, 1e-5))
        fits = min(int(growth * len(result.pairs)), LARGEST_BATCH)
        sizes[batch.a.label, batch.b.label] = max(fits, fewest_together if result.together else 1)
        keep(result.pairs)

    with ExitStack() as stack:
        stack.callback(dismiss_worker)
        if executor is None and workers > 1:
            executor = stack.enter_context(Processes(workers))
        profiles = {e.label: _profiles(e, rules, executor, kept_in is not None) for e in entrants}
        kept = _journal.Kept([], [])
        if kept_in is not None:
            kept = _journal.resume(kept_in, settings, _identities(entrants, profiles))
        made_by += kept.made_by
        keep(kept.pairs)
        if isinstance(executor, Processes):
            executors.feed(executor, 2 * workers, executor.play, batches(), finish)
        else:
            executors.run(play_batch, batches(), finish, executor, workers)
    games = (game for done in played.values() for n in range(pairs) for game in done[n])
    return Results(settings, tuple(games), tuple(made_by))


def _profiles(
    entrant: Entrant, rules: RulesBase, executor: Executor | None, for_journal: bool
) -> list[Profile]:
    """Of an entrant's team. Where other processes play, a bot's module stays out of this one."""
    profiles = []
    for member in team_of(entrant):
        is_module = isinstance(member.bot, str) and not is_built_in(member)
        if isinstance(executor, Processes) and is_module:
            profiles.append(executor.examine(member, rules, for_journal))
        else:
            profiles.append(examine(member, rules, for_journal))
    return profiles


def _identities(
    entrants: list[Entrant], profiles: Mapping[str | None, list[Profile]]
) -> dict[str, _journal.Identity]:
    return {
        str(e.label): _journal.Identity([p.fingerprint for p in profiles[e.label]], _is_named(e))
        for e in entrants
        if not all(map(is_built_in, team_of(e)))
    }


def _is_named(entrant: Entrant) -> bool:
    with suppress(ImportError, AttributeError, ValueError):
        return isinstance(entrant.bot, str) or pkgutil.resolve_name(name_of(entrant)) is entrant.bot
    return False


def _entrants(bots: object, think_ms: object, count: object, rules: RulesBase) -> list[Entrant]:
    if isinstance(bots, str | Set | Mapping) or not isinstance(bots, Iterable):
        raise TypeError(f"bots must be a sequence of two or more, not {checks.brief(bots)}")
    entrants = [enter(entry, think_ms, count) for entry in islice(bots, MOST_ENTRANTS + 1)]
    if not 2 <= len(entrants) <= MOST_ENTRANTS:
        raise TrickbitError(f"a tournament takes from 2 to {MOST_ENTRANTS} bots")
    labels: set[str] = set()
    for place, e in enumerate(entrants):
        if e.partner is not None and rules.seats != 4:
            raise TrickbitError(f"{e.label}: a player of {rules.game} has no partner")
        label, number = str(e.label), 1
        while label in labels:
            number += 1
            label = f"{e.label!s:.90} ({number})"
        labels.add(label)
        entrants[place] = dataclasses.replace(e, label=label)
    return entrants
