"""A Monte Carlo tree search for Duel, played against random cards.

The tree is walked with `play` and `undo` on one state, and a leaf is valued by a batch of playouts
in one call. Run it as `python examples/mcts.py`, with `--quick` for fewer deals.
"""

import math
import random
import statistics
import sys
from dataclasses import dataclass, field

from trickbit import Card, duel

EXPLORATION = 15  # in points, as the values are
PLAYOUTS = 64


@dataclass
class Node:
    """A position. Its `total` adds up player 0's final margin over its visits."""

    untried: list[Card]
    children: dict[Card, "Node"] = field(default_factory=dict)
    visits: int = 0
    total: float = 0


def visit(node: Node, state: duel.State, chance: random.Random) -> float:
    """Grows the tree below `node` by one leaf, and returns that leaf's value."""
    if node.visits == 0 or state.is_over:
        value = duel.batch.playouts(state, PLAYOUTS, seed=chance.getrandbits(64), player=0).mean()
    else:
        card = node.untried.pop() if node.untried else most_promising(node, state.turn)
        state.play(card)
        if card not in node.children:
            node.children[card] = Node(list(state.legal()))
        value = visit(node.children[card], state, chance)
        state.undo()
    node.visits += 1
    node.total += value
    return value


def most_promising(node: Node, player: int) -> Card:
    """The card with the highest upper confidence bound for the player on turn."""
    sign = 1 if player == 0 else -1

    def bound(card: Card) -> float:
        child = node.children[card]
        doubt = math.sqrt(math.log(node.visits) / child.visits)
        return sign * child.total / child.visits + EXPLORATION * doubt

    return max(node.children, key=bound)


def search(state: duel.State, visits: int, chance: random.Random) -> Card:
    """The card that was visited most."""
    root = Node(list(state.legal()))
    for _ in range(visits):
        visit(root, state, chance)
    return max(root.children, key=lambda card: root.children[card].visits)


def main() -> None:
    deals, visits = (4, 100) if "--quick" in sys.argv else (30, 300)
    chance, margins = random.Random(1), []
    for hands in duel.batch.deal(deals, seed=1):
        state = duel.State(hands)
        while not state.is_over:
            if state.turn == 0:
                state.play(search(state, visits, chance))
            else:
                state.play(chance.choice(list(state.legal())))
        margins.append(state.points[0] - state.points[1])
    mean, error = statistics.mean(margins), statistics.stdev(margins) / math.sqrt(deals)
    print(f"The search won {sum(margin > 0 for margin in margins)} of {deals} deals.")
    print(f"Its mean margin was {mean:.0f} points, with a standard error of {error:.0f}.")


if __name__ == "__main__":
    main()
