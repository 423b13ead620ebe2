"""An arena entrant that plays single deals by the `search` bot of another installation.

The environment variable EARLIER_PYTHON names the Python of that installation. Its process runs this
file, and answers each view, given as its `repr`, with a card.
"""

import json
import os
import subprocess
import sys
from functools import cache, lru_cache

import trickbit
from trickbit import bots, duel, kozel


@cache
def other_installation() -> subprocess.Popen[str]:
    python = os.environ["EARLIER_PYTHON"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([python, "-I", __file__], text=True, bufsize=1, **pipes)


class Search:
    def __init__(self, game: str, seed: int, think_ms: float | None, count: int | None) -> None:
        self.settings = [game, seed, think_ms, count]
        other_installation()

    def choose(self, view: kozel.MatchView | duel.MatchView) -> trickbit.Card:
        process = other_installation()
        process.stdin.write(json.dumps([repr(view.deal), *self.settings]) + "\n")
        return trickbit.Card(process.stdout.readline().strip())


@lru_cache(4)  # a bot is kept from move to move, since Duel's keeps its table
def bot(game: str, seed: int, think_ms: float | None, count: int | None) -> bots.Bot:
    return bots.make(game, "search", seed=seed, think_ms=think_ms, count=count)


if __name__ == "__main__":
    for request in sys.stdin:
        view, *settings = json.loads(request)
        print(bot(*settings).choose(eval(view, {"kozel": kozel, "duel": duel})), flush=True)
