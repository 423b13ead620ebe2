"""Piquet's entry in the list of games."""

from collections.abc import Sequence
from typing import Any

from trickbit._base.message import N_
from trickbit._game import record
from trickbit._game.deals import Shuffle
from trickbit._game.game import Game
from trickbit._game.view import Action
from trickbit.piquet import _bots, _learning, _words
from trickbit.piquet._actions import Choice
from trickbit.piquet._match import Match


class RecordBody(record.RecordBody):
    """The discards, and what was left of the talon, are not shown when a deal ends."""

    secret_to_the_end = True

    def trick_after(self, actions: Sequence[Action], seats: int) -> int:
        draws = [index for index, action in enumerate(actions) if action is Choice.DRAW]
        return super().trick_after(actions[draws[1] :], seats) if len(draws) > 1 else 0

    def _write_shuffle(self, shuffle: Shuffle, actions: Sequence[Action]) -> dict[str, Any]:
        entry = super()._write_shuffle(shuffle, actions)
        return entry | {"actions": _lines(actions)} if actions else entry


def _lines(actions: Sequence[Action]) -> list[str]:
    """A line for each seat's exchange, and one for each trick."""
    lines: list[list[Action]] = [[]]
    draws = 0
    for action in actions:
        lines[-1].append(action)
        draws += action is Choice.DRAW
        ends_trick = draws == 2 and sum(not isinstance(a, Choice) for a in lines[-1]) == 2
        if ends_trick or (isinstance(action, Choice) and action not in (Choice.SHOW, Choice.LEAVE)):
            lines.append([])
    return [" ".join(map(str, line)) for line in lines if line]


PIQUET = Game(
    Match=Match,
    title=N_("Piquet"),
    record=RecordBody(Match, choices="|".join(Choice)),
    bots={"random": _bots.RandomBot, "rules": _bots.RulesBot, "search": _bots.SearchBot},
    advise=_bots.advise,
    Narrator=_words.Narrator,
    ScoreSheet=_words.ScoreSheet,
    payout=lambda match: max(match.won),
    role="player",
    encoding=_learning.ENCODING,
    episodes=_learning.Episodes,
)
