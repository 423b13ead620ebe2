"""`trickbit play`: a match against the bots in a terminal."""

import shlex
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from trickbit import _games, bots
from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase
from trickbit._game.rules import RulesBase
from trickbit.cli._options import USUAL_GAME, GameArgument, Seed, with_rules
from trickbit.cli._sitting import Sitting
from trickbit.host import Store, Table

_SET_UP = ("preset", "rules_file", "redeal", "changes", "seed", "seat")


@with_rules
def play(
    context: typer.Context,
    rules: RulesBase,
    game: GameArgument = USUAL_GAME,
    bot: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The other seats: search (default), rules, random, Kozel's solver, or your "
            "own as module:Class.",
        ),
    ] = None,
    think_ms: Annotated[
        float, typer.Option(metavar="MS", help="A bot's time for a move or a hint.")
    ] = 200,
    seat: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Your seat; 0 by default.")
    ] = None,
    seed: Seed = None,
    new: Annotated[
        bool, typer.Option("--new", help="Drop an unfinished match and start again.")
    ] = False,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where matches are kept; by default in your app folder."),
    ] = None,
) -> None:
    """Play a match against the bots.

    Every move is saved, so you can quit at any time; the same command resumes the match. At the
    prompt, type a card, or hint, score, help, resign or quit.

    Examples:
        trickbit play kozel
        trickbit play kozel --new --preset tula --bot rules
        trickbit play duel --new --set target=250
        trickbit play kozel --new --bot my_bots:Cautious
    """
    is_own = bot is not None and ":" in bot
    bot = bot or _games.named(game).usual_bot
    if not is_own:
        bots.make(game, bot, think_ms=think_ms)  # refuses bad options before any is saved
    if seat is not None:
        checks.integer(seat, "--seat", 0, rules.seats - 1)
    folder = data or Path(typer.get_app_dir("trickbit"))
    folder.mkdir(parents=True, exist_ok=True)
    with Store(folder / "play.sqlite") as store:
        resumes = not new and game in store and not store.open(game).is_over
        others = [other for other in range(rules.seats) if other != (seat or 0)]
        if resumes:
            table = store.open(game)
            _require_same_bot(table, bot if is_own else None, context.params["bot"])
            if any(context.params[option] not in (None, (), []) for option in _SET_UP):
                _require_same(table, rules, others, seed)
            if is_own:
                for other, made in _own_bots(
                    bot, table.rules, table.bots, think_ms, table.data["seed"]
                ).items():
                    table.seat_bot(other, made)
        else:
            seated = (
                _own_bots(bot, rules, others, think_ms, seed)
                if is_own
                else dict.fromkeys(others, bot)
            )
            Table(rules, bots=seated)  # likewise
            if game in store:
                store.delete(game)
            kept = {"seed": seed, "bot": bot} if is_own else {"seed": seed}
            table = store.create(game, rules, seed=seed, bots=seated, data=kept)
        again = f"trickbit play {game}" + (f' --data "{data}"' if data else "")
        again += f" --bot {shlex.quote(bot)}" if is_own else ""
        Sitting(table, think_ms).run(resumes, again, folder / f"last-{game}.json")


def _own_bots(
    name: str, rules: RulesBase, seats: Iterable[int], think_ms: float, seed: int | None
) -> dict[int, Any]:
    """The user's bot for each of these seats, made as the arena makes it."""
    from trickbit.arena._entrant import enter
    from trickbit.arena._player import Player

    sys.path.append(str(Path.cwd()))  # where module:factory is expected
    entrant, key = enter(name, think_ms, None), checks.seed(seed)
    if entrant.partner is not None:
        raise TrickbitError(phrase("one bot plays all the other seats, so it takes no partner"))
    maker = Player(entrant, rules)
    made = {seat: maker.make((key + seat) % 2**64) for seat in seats}
    if not all(isinstance(bot, bots.Bot) for bot in made.values()):
        raise TrickbitError(
            phrase("{bot} makes no object with choose(view)", bot=checks.brief(name))
        )
    return made


def _require_same_bot(table: Table, own: str | None, given: str | None) -> None:
    """A user's bot is named again to resume, so that no stored file decides what is imported."""
    stored = table.data.get("bot")
    if stored is not None and stored != own:
        template = (
            "an unfinished match of {game} is against {bot}. Give that as --bot to resume it, or "
            "add --new to drop it"
        )
        raise TrickbitError(phrase(template, game=table.game, bot=checks.brief(stored)))
    if stored is None and given is not None and given.strip().lower() not in table.bots.values():
        raise _other_options(table)


def _require_same(table: Table, rules: object, others: list[int], seed: int | None) -> None:
    if (table.rules, sorted(table.bots), table.data.get("seed")) != (rules, others, seed):
        raise _other_options(table)


def _other_options(table: Table) -> TrickbitError:
    template = (
        "an unfinished match of {game} has other options. Leave them out to resume it, or add "
        "--new to drop it"
    )
    return TrickbitError(phrase(template, game=table.game))
