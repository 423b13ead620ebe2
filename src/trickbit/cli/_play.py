"""`trickbit play`: a match against the bots in a terminal."""

from pathlib import Path
from typing import Annotated, Any
from uuid import uuid4

import typer

from trickbit import Card, IllegalMove, Table, TrickbitError, bots, duel, kozel
from trickbit.cli._options import Game, GameArgument, Seed, with_rules
from trickbit.cli._output import say
from trickbit.cli._play_screen import Screen
from trickbit.host import Store

_SET_UP = ("preset", "rules_file", "redeal", "changes", "seed", "bot", "seat")


@with_rules
def play(
    context: typer.Context,
    rules: kozel.Rules | duel.Rules,
    game: GameArgument = Game.KOZEL,
    bot: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The other seats: search (default), rules, random, or Kozel's solver.",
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
    """Play Kozel or Duel against the bots.

    Every move is saved, so you can quit at any time; the same command resumes the match. At the
    prompt, type a card, or hint, score, help, resign or quit.

    Examples:
        trickbit play kozel
        trickbit play kozel --new --preset tula --bot rules
        trickbit play duel --new --set target=250
    """
    bots.make(game, bot or "search", think_ms=think_ms)  # refuses bad options before any is saved
    if seat is not None and seat >= rules.seats:
        raise TrickbitError(f"--seat must be from 0 to {rules.seats - 1}, not {seat}")
    folder = data or Path(typer.get_app_dir("trickbit"))
    folder.mkdir(parents=True, exist_ok=True)
    with Store(folder / "play.sqlite") as store:
        name = str(game)
        resumes = not new and name in store and not store.open(name).is_over
        others = {other: bot or "search" for other in range(rules.seats) if other != (seat or 0)}
        if resumes:
            table = store.open(name)
            if any(context.params[option] not in (None, (), []) for option in _SET_UP):
                _require_same(table, rules, others, seed)
        else:
            Table(rules, bots=others)  # likewise
            if name in store:
                store.delete(name)
            table = store.create(name, rules, seed=seed, bots=others, data={"seed": seed})
        again = f"trickbit play {game}" + (f' --data "{data}"' if data else "")
        _Sitting(table, think_ms).run(resumes, again, folder / f"last-{game}.json")


def _require_same(table: Table, rules: object, others: dict[int, str], seed: int | None) -> None:
    if (table.rules, table.bots, table.data.get("seed")) != (rules, others, seed):
        raise TrickbitError(
            f"an unfinished match of {table.game} has other options. Leave them out to resume it, "
            "or add --new to drop it"
        )


class _Sitting:
    """One person at a table whose other seats are bots."""

    def __init__(self, table: Table, think_ms: float) -> None:
        self.table, self.think_ms = table, think_ms
        self.seat = min(set(range(table.seats)) - set(table.bots))
        self.screen = Screen(self.seat, table.seats)
        self.seen: int | None = None

    def run(self, resumes: bool, again: str, record: Path) -> None:
        table, screen = self.table, self.screen
        screen.welcome(table.view(self.seat), table.bots, resumes)
        if resumes:
            self.seen = table.version
        try:
            while not (view := self.catch_up()).is_over:
                if table.bot_on_turn:
                    table.play_bot(think_ms=self.think_ms)
                elif not self.take_turn(view):
                    break
        except EOFError:
            say()
        except KeyboardInterrupt:
            say()
            raise
        finally:
            if not table.is_over:
                say(f"The match is saved. To resume it: {again}")
        if table.is_over:
            screen.ending(table.view(self.seat))
            table.record(players=screen.names).save(record)
            say(f'The score sheet:      trickbit replay "{record}"')
            say(f'The costliest moves:  trickbit review "{record}"')

    def catch_up(self) -> Any:
        """Tells what has happened since the last look, and returns the view."""
        snapshot = self.table.snapshot(self.seat, self.seen)
        for update in snapshot.updates:
            for event in update.events:
                self.screen.tell(event, snapshot.view)
        self.seen = snapshot.version
        return snapshot.view

    def take_turn(self, view: Any) -> bool:
        """Asks until the table has changed; False if the person leaves."""
        numbered = self.screen.position(view)
        while self.table.version == self.seen:
            try:
                line = input(self.screen.prompt(view)).strip()
            except UnicodeDecodeError:
                say("That is not text in this terminal's encoding.")
                continue
            word = line.lower()
            if word in ("quit", "q", "exit"):
                return False
            if word in ("help", "?"):
                self.screen.help(view)
            elif word == "score":
                self.screen.score(view)
            elif word == "hint":
                self.hint(view)
            elif word == "resign":
                if input("Give up the match? Type yes: ").strip().lower() in ("yes", "y"):
                    self.table.resign(self.seat, command_id=uuid4())
            elif line:
                self.submit(numbered.get(line, line), view)
            elif len(view.legal()) == 1:
                self.submit(view.legal()[0], view)
            else:
                self.screen.position(view)
        return True

    def submit(self, action: Any, view: Any) -> None:
        try:
            self.table.submit(self.seat, action, command_id=uuid4(), version=self.seen)
        except IllegalMove as error:
            self.screen.refusal(str(error))
        except TrickbitError as error:
            if type(error) is not TrickbitError and self.table.version == self.seen:
                raise  # the store failed, which typing something else will not mend
            self.screen.not_understood(str(action), view)

    def hint(self, view: Any) -> None:
        if isinstance(view.legal()[0], Card):
            self.screen.advice(bots.advise(view, think_ms=self.think_ms))
        else:
            self.screen.suggestion(bots.make("kozel", think_ms=self.think_ms).choose(view))
