"""Write a Kozel bot and enter it in the arena.

From this folder, the command line can do the same:

    trickbit arena kozel arena_bot:Dreamer rules random --count 20
"""

import random
import sys

from trickbit import Card, bots, kozel
from trickbit.arena import arena


class Dreamer:
    """Imagines the hidden hands, and tries each card against random play on them."""

    def __init__(self, seed: int, count: int = 20) -> None:
        self.random, self.count = random.Random(seed), count

    def choose(self, view: kozel.MatchView) -> Card | kozel.Choice:
        if view.deal is None:  # some rules ask for a trump, or about a re-deal
            return bots.make("kozel", "rules").choose(view)
        seed, team = self.random.getrandbits(64), view.seat % 2
        worlds = [view.deal.with_hands(h) for h in kozel.batch.sample(view.deal, self.count, seed)]

        def value(card: Card) -> float:
            states = [world.copy() for world in worlds]
            for state in states:
                state.play(card)
            return kozel.batch.playouts(states, 64, seed, objective="penalty", team=team).mean()

        return max(view.legal(), key=value)


if __name__ == "__main__":  # the arena's processes import this file
    print(arena("kozel", [Dreamer, "rules", "random"], pairs=4 if "--quick" in sys.argv else 100))
