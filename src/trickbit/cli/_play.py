"""`trickbit play`: a match against the bots in a terminal."""

from pathlib import Path
from typing import Annotated
from uuid import uuid4

import typer

from trickbit import _games, bots
from trickbit._base.blocks import Grid, Line
from trickbit._base.errors import IllegalMove, TrickbitError
from trickbit._core.cards import Card
from trickbit._game.advice import with_error
from trickbit._game.rules import RulesBase
from trickbit._game.view import MatchView
from trickbit.cli._options import USUAL_GAME, GameArgument, Seed, with_rules
from trickbit.cli._output import say, say_blocks
from trickbit.host import Store, Table

_HINTS = 5
_SET_UP = ("preset", "rules_file", "redeal", "changes", "seed", "bot", "seat")


@with_rules
def play(
    context: typer.Context,
    rules: RulesBase,
    game: GameArgument = USUAL_GAME,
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
    """Play a match against the bots.

    Every move is saved, so you can quit at any time; the same command resumes the match. At the
    prompt, type a card, or hint, score, help, resign or quit.

    Examples:
        trickbit play kozel
        trickbit play kozel --new --preset tula --bot rules
        trickbit play duel --new --set target=250
    """
    bot = bot or _games.named(game).usual_bot
    bots.make(game, bot, think_ms=think_ms)  # refuses bad options before any is saved
    if seat is not None and seat >= rules.seats:
        raise TrickbitError(f"--seat must be from 0 to {rules.seats - 1}, not {seat}")
    folder = data or Path(typer.get_app_dir("trickbit"))
    folder.mkdir(parents=True, exist_ok=True)
    with Store(folder / "play.sqlite") as store:
        resumes = not new and game in store and not store.open(game).is_over
        others = {other: bot for other in range(rules.seats) if other != (seat or 0)}
        if resumes:
            table = store.open(game)
            if any(context.params[option] not in (None, (), []) for option in _SET_UP):
                _require_same(table, rules, others, seed)
        else:
            Table(rules, bots=others)  # likewise
            if game in store:
                store.delete(game)
            table = store.create(game, rules, seed=seed, bots=others, data={"seed": seed})
        again = f"trickbit play {game}" + (f' --data "{data}"' if data else "")
        _Sitting(table, think_ms).run(resumes, again, folder / f"last-{game}.json")


def _require_same(table: Table, rules: object, others: dict[int, str], seed: int | None) -> None:
    if (table.rules, table.bots, table.data.get("seed")) != (rules, others, seed):
        raise TrickbitError(
            f"an unfinished match of {table.game} has other options. Leave them out to resume it, "
            "or add --new to drop it"
        )


class _Sitting:
    """One person at a table whose other seats are bots. The game's narrator has the words."""

    def __init__(self, table: Table, think_ms: float) -> None:
        self.table = table
        self.think_ms = think_ms
        self.game = _games.named(table.game)
        self.seat = min(set(range(table.seats)) - set(table.bots))
        self.narrator = self.game.Narrator(table.rules, self.seat)
        self.seen: int | None = None

    def run(self, resumes: bool, again: str, record: Path) -> None:
        table = self.table
        self.welcome(resumes)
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
            say()
            if view.results:
                self.score(view)
            say_blocks(self.narrator.ending(view))
            table.record(players=self.narrator.names).save(record)
            say(f'The score sheet:      trickbit replay "{record}"')
            if self.game.advise:
                say(f'The costliest moves:  trickbit review "{record}"')

    def welcome(self, resumes: bool) -> None:
        opening = f"{'Resuming ' if resumes else ''}{self.game.name.title()}"
        bot = next(iter(self.table.bots.values()))
        say(f"{opening} against the {bot} bot: {self.narrator.goal()}.", "bold")
        say("Type a card, or: hint, score, help, resign, quit. Scores read yours-theirs.")
        if resumes:
            self.seen = self.table.version
            if (view := self.table.view(self.seat)).results:
                self.score(view)

    def catch_up(self) -> MatchView:
        """Tells what has happened since the last look, and returns the view."""
        snapshot = self.table.snapshot(self.seat, self.seen)
        for update in snapshot.updates:
            for event in update.events:
                say_blocks(self.narrator.tell(event, snapshot.view))
        self.seen = snapshot.version
        return snapshot.view

    def take_turn(self, view: MatchView) -> bool:
        """Asks until the table has changed; False if the person leaves."""
        say_blocks(self.narrator.position(view))
        numbered = {str(n): action for n, action in enumerate(self.narrator.numbered(view), 1)}
        first, *others = view.legal()
        prompt = "> " if others else f"Enter for {self.narrator.label(first)}> "
        while self.table.version == self.seen:
            try:
                line = input(prompt).strip()
            except UnicodeDecodeError:
                say("That is not text in this terminal's encoding.")
                continue
            word = line.lower()
            if word in ("quit", "q", "exit"):
                return False
            if word in ("help", "?"):
                self.help(has_numbers=bool(numbered))
            elif word == "score":
                self.score(view)
            elif word == "hint":
                self.hint(view)
            elif word == "resign":
                if input("Give up the match? Type yes: ").strip().lower() in ("yes", "y"):
                    self.table.resign(self.seat, command_id=uuid4())
            elif line:
                self.submit(numbered.get(line, line), example=first)
            elif others:
                say_blocks(self.narrator.position(view))
            else:
                self.submit(first, example=first)
        return True

    def submit(self, action: Card | str, example: Card | str) -> None:
        try:
            self.table.submit(self.seat, action, command_id=uuid4(), version=self.seen)
        except IllegalMove as error:
            say(f"Not allowed: {self.narrator.refusal(error)}.", "yellow")
        except TrickbitError as error:
            if type(error) is not TrickbitError and self.table.version == self.seen:
                raise  # the store failed, which typing something else will not mend
            if error.code.startswith("ambiguous"):
                say(f"{error}.", "yellow")
                return
            typed = example.show(ascii=True).lower() if isinstance(example, Card) else "1"
            say(f"{str(action)[:30]!r} is no move here. Try {typed}, or help.", "yellow")

    def help(self, *, has_numbers: bool) -> None:
        rows = [
            (
                "CARD",
                f"play a card, such as qc or 10h{', or its (number)' if has_numbers else ''}",
            ),
            ("Enter", "play your only choice, or show the table again"),
            ("hint", "ask the bot"),
            ("score", "the deals so far"),
            ("resign", "give up the match"),
            ("quit", "leave; the match is saved"),
        ]
        say_blocks([Line(self.narrator.help(), wrap=True), "", Grid(["", ""], rows)])

    def score(self, view: MatchView) -> None:
        sheet = self.narrator.score(view.results) if view.results else "No deal has finished yet."
        say_blocks([sheet])

    def hint(self, view: MatchView) -> None:
        if not self.game.values_cards(view):
            bot = bots.make(self.game.name, self.game.usual_bot, think_ms=self.think_ms)
            say(f"Hint: {self.narrator.label(bot.choose(view))}", "green")
            return
        advice = bots.advise(view, think_ms=self.think_ms)
        rows = [(m.card.show(), with_error(m.value, m.error, "+")) for m in advice.moves[:_HINTS]]
        grid = Grid(["card", f">{self.narrator.card_value}, this deal"], rows)
        say_blocks([Line(f"Hint: {advice.best.show()}", "green"), grid])
