"""A person at a table of bots: the prompt of `trickbit play`."""

from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4

from trickbit import _games
from trickbit._base.blocks import Grid, Line, headers
from trickbit._base.errors import IllegalMove, TrickbitError
from trickbit._base.language import said, show, tr
from trickbit._base.message import N_
from trickbit._core.cards import Card, as_cards
from trickbit._game.advice import with_error
from trickbit._game.view import Action, MatchView
from trickbit.bots._make import hint_for
from trickbit.cli._output import say, say_blocks
from trickbit.host import Table

_HINTS = 5
# What may be typed at the prompt. The English word always works, beside the reader's own.
_WORDS = N_("hint"), N_("score"), N_("help"), N_("resign"), N_("quit"), N_("yes")
_SHORT = {"q": "quit", "exit": "quit", "?": "help", "y": "yes"}


class Sitting:
    """One person at a table whose other seats are bots. The game's narrator has the words."""

    def __init__(self, table: Table, think_ms: float) -> None:
        self.table = table
        self.think_ms = think_ms
        self.game = _games.named(table.game)
        self.seat = min(set(range(table.seats)) - set(table.bots))
        self.narrator = self.game.Narrator(table.rules, self.seat)
        self.seen = -1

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
                say(tr("The match is saved. To resume it: {command}", command=again))
        if table.is_over:
            say()
            if view.results:
                self.score(view)
            say_blocks(self.narrator.ending(view))
            table.record(players=self.narrator.names).save(record)
            say(tr('The score sheet:      trickbit replay "{file}"', file=record))
            if self.game.advise:
                say(tr('The costliest moves:  trickbit review "{file}"', file=record))

    def welcome(self, resumes: bool) -> None:
        template = "{game} against the {bot} bot: {goal}."
        if resumes:
            template = "Resuming {game} against the {bot} bot: {goal}."
        bot = next(iter(self.table.bots.values())).rpartition(":")[2]
        say(tr(template, game=tr(self.game.heading), bot=bot, goal=self.narrator.goal()), "bold")
        say(tr("Type a card, or: hint, score, help, resign, quit. Scores read yours-theirs."))
        if resumes:
            self.seen = self.table.version
            if (view := self.table.view(self.seat)).results:
                self.score(view)

    def catch_up(self) -> MatchView:
        """Tells what has happened since the last look, and returns the view."""
        snapshot = self.table.snapshot(self.seat, None if self.seen < 0 else self.seen)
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
        labelled = {
            _folded(self.narrator.label(action)): action
            for action in (*self.narrator.choices, *view.legal())
            if not isinstance(action, Card)
        }
        choices = {str(action): action for action in self.narrator.choices}
        prompt = "> " if others else tr("Enter for {action}> ", action=self.narrator.label(first))
        while self.table.version == self.seen:
            line = _ask(prompt)
            word = _word(line)
            if word == "quit":
                return False
            if word == "help":
                self.help(has_numbers=bool(numbered))
            elif word == "score":
                self.score(view)
            elif word == "hint":
                self.hint(view)
            elif word == "resign":
                if _word(_ask(tr("Give up the match? Type yes: "))) == "yes":
                    self.table.resign(self.seat, command_id=uuid4())
            elif several := _several(line, numbered, labelled | choices):
                self.submit_several(several, view)
            elif line:
                self.submit((numbered | labelled).get(_folded(line), line), example=first)
            elif others:
                say_blocks(self.narrator.position(view))
            else:
                self.submit(first, example=first)
        return True

    def submit_several(self, actions: list[Action], view: MatchView) -> None:
        """Makes all of a line's actions, or says why not and makes none."""
        if reason := self.narrator.refusal_of_line(view, actions):
            say(tr("Not allowed: {reason}.", reason=reason), "yellow")
            return
        for step, action in enumerate(actions):
            self.table.submit(self.seat, action, command_id=uuid4(), version=self.seen + step)

    def submit(self, action: Card | str, example: Card | str) -> None:
        try:
            self.table.submit(self.seat, action, command_id=uuid4(), version=self.seen)
        except IllegalMove as error:
            say(tr("Not allowed: {reason}.", reason=self.narrator.refusal(error)), "yellow")
        except TrickbitError as error:
            if type(error) is not TrickbitError and self.table.version == self.seen:
                raise  # the store failed, which typing something else will not mend
            if error.code.startswith("ambiguous"):
                say(f"{said(error)}.", "yellow")
                return
            typed = _as_typed(example) if isinstance(example, Card) else "1"
            say(
                tr(
                    "{text!r} is no move here. Try {example}, or help.",
                    text=str(action)[:30],
                    example=typed,
                ),
                "yellow",
            )

    def help(self, *, has_numbers: bool) -> None:
        template = "play a card, such as qc or 10h"
        if has_numbers:
            template = "play a card, such as qc or 10h, or its (number)"
        rows = [
            (tr("CARD"), tr(template)),
            *((self.narrator.label(a), tr(does)) for a, does in self.narrator.choices.items()),
            ("Enter", tr("play your only choice, or show the table again")),
            (tr("hint"), tr("ask the bot")),
            (tr("score"), tr("the deals so far")),
            (tr("resign"), tr("give up the match")),
            (tr("quit"), tr("leave; the match is saved")),
        ]
        say_blocks([Line(self.narrator.help(), wrap=True), "", Grid(["", ""], rows)])

    def score(self, view: MatchView) -> None:
        sheet = (
            self.narrator.score(view.results) if view.results else tr("No deal has finished yet.")
        )
        say_blocks([sheet])

    def hint(self, view: MatchView) -> None:
        best, advice = hint_for(view, self.think_ms)
        say(tr("Hint: {action}", action=self.narrator.label(best)), "green")
        if advice is None:
            return
        rows = [(show(m.card), with_error(m.value, m.error, "+")) for m in advice.moves[:_HINTS]]
        grid = Grid([*headers("card"), f">{tr(self.narrator.card_value)}"], rows)
        say_blocks([grid])


def _ask(prompt: str) -> str:
    while True:
        try:
            return input(prompt).strip()
        except UnicodeDecodeError:
            say(tr("That is not text in this terminal's encoding."))


def _several(
    line: str, numbered: Mapping[str, Action], choices: Mapping[str, Action]
) -> list[Action]:
    """The actions of a line that has several: cards, by text or by number, and perhaps a choice."""
    words = line.replace(",", " ").split()
    last = [choices[_folded(words.pop())]] if words and _folded(words[-1]) in choices else []
    if set(words) <= set(numbered):
        actions = [*(numbered[word] for word in words), *last]
    else:
        try:
            actions = [*as_cards(" ".join(words), repeats=True), *last]
        except TrickbitError:
            return []
    return actions if len(actions) > 1 else []


def _folded(text: str) -> str:
    return text.strip().lower().replace("ё", "е")


def _word(line: str) -> str | None:
    """The English of the prompt's word that a line is, if any."""
    known = _SHORT | {_folded(each): word for word in _WORDS for each in (word, tr(word))}
    return known.get(_folded(line))


def _as_typed(card: Card) -> str:
    """A card in letters, as a keyboard in the current language has them."""
    if card.suit is None:
        return str(card).lower()
    return show(card)[:-1].lower() + tr("c s h d").split()[card.suit]
