"""Solved deals for training, in shards that NumPy reads."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterable
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, Literal, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from trickbit import _games, bots
from trickbit._base import checks, executors, files
from trickbit._base.arguments import SuitLike
from trickbit._base.errors import TrickbitError, as_data
from trickbit._base.version import __version__
from trickbit._core.cards import Hand
from trickbit._game.learning import SolvedDeals
from trickbit._game.rules import RulesBase

__all__ = ["dataset", "load", "load_table"]

_FORMAT, _VERSION = "trickbit-dataset", 2
_MANIFEST = "dataset.json"
_MOST_SHARDS = 1_000_000
_LARGEST_SHARD = 1_000_000
_BOT_COUNT = 100  # a searching bot's work for a card

_Arrays = dict[str, NDArray[Any]]


class _Shard(NamedTuple):
    settings: dict[str, Any]
    number: int
    deals: range


def dataset(
    game: RulesBase | str,
    folder: files.StrPath,
    n: SupportsIndex,
    *,
    seed: SupportsIndex = 0,
    shard_size: SupportsIndex = 1000,
    all_moves: bool = False,
    trump: SuitLike | None = None,
    objective: Literal["points", "penalty"] = "points",
    barred_teams: Iterable[SupportsIndex] = (),
    cards: SupportsIndex | None = None,
    played: SupportsIndex | tuple[SupportsIndex, SupportsIndex] = 0,
    bot: str = "random",
    executor: Executor | None = None,
    workers: SupportsIndex = -1,
    progress: executors.Progress | None = None,
) -> list[Path]:
    """Solve `n` deals that seat 0 leads, write them as `.npz` shards, and return their paths.

    A deal depends on the seed and its index alone. Called again with the same settings, it solves
    only the shards that are missing or damaged; `n` may have grown.

    Args:
        game: The rules of a game, or a game's name.
        folder: Created if need be. Only this process writes to it.
        n: The number of deals.
        seed: Fixes the deals.
        shard_size: The deals in a shard, which is the work of one task.
        all_moves: Value every legal card too.
        trump: Kozel: by default the rules' fixed trump, or else clubs.
        objective: Kozel: as in `kozel.solve`.
        barred_teams: Kozel: as in `kozel.State`.
        cards: Duel: the size of each hand, from 1 to 16; 10 by default.
        played: The cards that are played before a position is solved: a number, or the fewest and
            the most, between which each deal draws its own.
        bot: The built-in bot that plays those cards.
        executor: Where to solve. It is left open. By default, on local processes.
        workers: The number of those: -1 is one for each core, and 1 solves in this process.
        progress: Called with the deals finished and the deals in all.
    """
    rules, folder = _games.rules_of(game), Path(folder)
    size = checks.integer(shard_size, "shard_size", 1, _LARGEST_SHARD)
    n = checks.integer(n, "n", 1, size * _MOST_SHARDS)
    workers = executors.check(executor, workers, progress)
    options = {
        "trump": trump,
        "objective": None if objective == "points" else objective,
        "barred_teams": tuple(barred_teams) or None,
        "cards": cards,
    }
    settings = {
        "game": rules.game,
        "seed": checks.integer(seed, "seed"),
        "shard_size": size,
        "all_moves": checks.flag(all_moves, "all_moves"),
        **_game_settings(rules, options),
    }
    settings |= _play_settings(settings, played, bot)
    makers = []
    if (folder / _MANIFEST).exists():
        stored = _manifest(folder)
        makers = stored.pop("made_by")
        held = stored.pop("n")
        executors.require_same(stored, settings, folder)
        if held > n:
            raise TrickbitError(f"{folder} is a dataset of {held:,} deals, so n cannot be {n:,}")
    elif any(folder.glob("shard-*.npz")):
        raise TrickbitError(f"{folder} holds shards, but no {_MANIFEST} to say what they are")
    shards = _shards(settings, n)
    missing = [shard for shard in shards if _read(folder, shard) is None]
    if missing and __version__ not in makers:
        makers.append(__version__)
    folder.mkdir(parents=True, exist_ok=True)
    manifest = {"format": _FORMAT, "version": _VERSION, "made_by": makers, "n": n, **settings}
    files.write(folder / _MANIFEST, json.dumps(manifest, indent=1) + "\n")

    done = n - sum(len(shard.deals) for shard in missing)

    def finish(shard: _Shard, content: bytes) -> None:
        nonlocal done
        files.write(_path(folder, shard), content)
        done += len(shard.deals)
        if progress:
            progress(done, n)

    if progress:
        progress(done, n)
    executors.run(_solve, missing, finish, executor, workers)
    return [_path(folder, shard) for shard in shards]


def load(folder: files.StrPath) -> _Arrays:
    """A finished dataset's arrays, with the shards joined in order."""
    settings, parts = _manifest(folder := Path(folder)), []
    for shard in _shards(settings, settings["n"]):
        if (part := _read(folder, shard)) is None:
            raise TrickbitError(
                f"{_path(folder, shard)} is missing, damaged or not what {_MANIFEST} describes; "
                "run the dataset again to finish it"
            )
        parts.append(part)
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def load_table(folder: files.StrPath) -> _Arrays:
    """A finished dataset as flat columns, for `pandas.DataFrame` or `pyarrow.table`.

    An array with a row for each position becomes `hands_0`, `hands_1` and so on. The cards' values
    are `move_AS` and so on, with minus infinity for a card that is not legal.
    """
    settings, arrays = _manifest(Path(folder)), load(folder)
    moves, columns = arrays.pop("moves", None), {}
    for name, array in arrays.items():
        # pandas turns unsigned words into floats when they meet signed ones, and loses cards.
        signed = array.view(np.int64) if array.dtype == np.uint64 else array
        if array.ndim == 1:
            columns[name] = signed
        else:
            columns |= {f"{name}_{i}": column for i, column in enumerate(signed.T.copy())}
    if moves is not None:
        with as_data(Path(folder, _MANIFEST)):
            rules = _games.named(settings["game"]).Rules.from_dict(settings.get("rules", {}))
        for card in rules.deck:
            is_legal = columns["legal"] & Hand([card]).bits != 0
            values = moves[:, int(card)].astype(np.float32)
            columns[f"move_{card}"] = np.where(is_legal, values, np.float32(-np.inf))
    return columns


def _solved_deals(name: str) -> SolvedDeals:
    game = _games.named(name)
    return game.needed(game.solved_deals, "datasets")


def _game_settings(rules: RulesBase, options: dict[str, Any]) -> dict[str, Any]:
    """The settings that belong to one game, checked. An option that was not given is None."""
    deals = _solved_deals(rules.game)
    given = {name: value for name, value in options.items() if value is not None}
    for name in given:
        if name not in deals.options:
            known = ", ".join(deals.options) or "none of its own"
            raise TrickbitError(f"{rules.game} has no option {name!r}; it takes {known}")
    return deals.settings(rules, **given)


def _play_settings(settings: dict[str, Any], played: object, bot: object) -> dict[str, Any]:
    """The settings for positions from mid-deal. Whole deals have none."""
    (first,) = _solved_deals(settings["game"]).states(settings, 0, range(1))
    longest = sum(map(len, first.hands)) - 1
    given = played if isinstance(played, tuple | list) else (played, played)
    fewest, most = checks.pair(given, "played", longest)
    if fewest > most:
        raise TrickbitError(f"played gives the fewest cards first, unlike ({fewest}, {most})")
    bot = checks.one_of(bot, "bot", bots.names(settings["game"]))
    if not most and bot != "random":
        raise TrickbitError(f"the bot {bot} would play no card: give played too")
    return {"played": [fewest, most], "bot": bot} if most else {}


def _shards(settings: dict[str, Any], n: int) -> list[_Shard]:
    size = settings["shard_size"]
    return [_Shard(settings, at // size, range(at, min(at + size, n))) for at in range(0, n, size)]


def _path(folder: Path, shard: _Shard) -> Path:
    return folder / f"shard-{shard.number:06}.npz"


def _manifest(folder: Path) -> dict[str, Any]:
    path, limit = folder / _MANIFEST, 1 << 16
    text = files.decode(files.read(path, limit=limit), limit=limit, what=str(path))
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise TrickbitError(f"{path} is damaged: {error}") from None
    if not isinstance(fields, dict) or fields.pop("format", None) != _FORMAT:
        raise TrickbitError(f"{path} does not describe a dataset of trickbit's")
    if checks.format_version(fields.pop("version", None), _VERSION, path) == 1:
        fields["made_by"] = [checks.FIRST_RELEASE]
    with as_data(f"{path} is damaged"):
        size = checks.integer(fields.get("shard_size"), "shard_size", 1, _LARGEST_SHARD)
        checks.integer(fields.get("n"), "n", 1, size * _MOST_SHARDS)
        if not isinstance(fields.get("made_by"), list):
            raise TrickbitError("made_by must list versions of trickbit")
    return fields


def _read(folder: Path, shard: _Shard) -> _Arrays | None:
    """A shard's arrays, if it is whole and was solved under these settings."""
    try:
        with zipfile.ZipFile(_path(folder, shard)) as file:
            if file.comment != _stamp(shard):
                return None
            names = _names(shard.settings)
            return {name: np.load(io.BytesIO(file.read(f"{name}.npy"))) for name in names}
    except PermissionError:
        raise
    except (OSError, zipfile.BadZipFile, zlib.error, EOFError, ValueError, KeyError, RuntimeError):
        return None


def _names(settings: dict[str, Any]) -> list[str]:
    """A shard's arrays, in their order."""
    names = ["index", "hands", "legal", "value", "best"]
    if settings.get("all_moves"):
        names.append("moves")
    return [*names, "turn", "dealt", "history"] if "played" in settings else names


def _stamp(shard: _Shard) -> bytes:
    """Kept as the archive's comment, so that a shard of another run is never taken for this one."""
    settings = {key: value for key, value in shard.settings.items() if key not in ("n", "made_by")}
    text = json.dumps([settings, shard.deals.start, shard.deals.stop], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest().encode()


def _solve(shard: _Shard) -> bytes:
    """The shard's file. It is the same, byte for byte, wherever it is made."""
    settings, n = shard.settings, len(shard.deals)
    deals = _solved_deals(settings["game"])
    states = deals.states(settings, settings["seed"], shard.deals)
    dealt = _hands(states)
    history = np.zeros((n, settings.get("played", [0, 0])[1]), np.uint8)
    if "played" in settings:
        for row, (index, state) in enumerate(zip(shard.deals, states, strict=True)):
            _play_on(state, settings, index)
            history[row, : len(state.history)] = list(map(int, state.history))
    value, best, moves = np.zeros(n, np.int16), np.zeros(n, np.uint8), np.zeros((n, 64), np.int16)
    for row, state in enumerate(states):
        solution = deals.solve(settings, state, settings["all_moves"])
        value[row], best[row] = solution.value, int(solution.best)
        moves[row, [int(card) for card in solution.moves]] = list(solution.moves.values())
    arrays: dict[str, Any] = {
        "index": np.array(shard.deals, np.int64),
        "hands": _hands(states),
        "legal": np.array([state.legal().bits for state in states], np.uint64),
        "value": value,
        "best": best,
        "moves": moves,
        "turn": np.array([state.turn for state in states], np.uint8),
        "dealt": dealt,
        "history": history,
    }
    with zipfile.ZipFile(content := io.BytesIO(), "w") as file:
        file.comment = _stamp(shard)
        for name in _names(settings):
            entry = zipfile.ZipInfo(f"{name}.npy")  # with no date and no system of its own
            entry.create_system = 0
            np.save(member := io.BytesIO(), arrays[name])
            file.writestr(entry, member.getvalue())
    return content.getvalue()


def _hands(states: list[Any]) -> NDArray[np.uint64]:
    return np.array([[hand.bits for hand in state.hands] for state in states], np.uint64)


def _play_on(state: Any, settings: dict[str, Any], index: int) -> None:
    """Plays a deal's first cards, and stops short of one that would end it."""
    luck = hashlib.shake_128(f"played {settings['seed']} {index}".encode()).digest(16)
    fewest, most = settings["played"]
    seed = int.from_bytes(luck[8:])
    bot = bots.make(settings["game"], settings["bot"], seed=seed, count=_BOT_COUNT)
    for _ in range(fewest + int.from_bytes(luck[:8]) % (most - fewest + 1)):
        state.play(bot.choose(state.view(state.turn)))
        if state.is_over:
            state.undo()
            return
