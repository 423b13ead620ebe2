"""What a card costs through `Match.play`, beside the same cards through `State.play`.

    python benchmarks/match_play.py

The matches deal, check and score as they go; the states get their hands ready-made. Neither side
is timed while it is built. Each figure is the best of 15 runs over 300 random matches.
"""

import random
import time
from collections.abc import Callable
from typing import Any

from trickbit import Card, duel, kozel

Games = list[tuple[Any, list[Card]]]


def recorded(game: Any, seeds: range) -> tuple[Games, Games]:
    """Fresh matches with their cards, and the same deals as states."""
    matches: Games = []
    states: Games = []
    for seed in seeds:
        rng, match = random.Random(seed), game.Match(seed=seed)
        matches.append((match.copy(), []))
        while not match.is_over:
            if not match.state.history:
                states.append((match.state, []))
            match.play(card := rng.choice(match.legal_actions()))
            matches[-1][1].append(card)
            states[-1][1].append(card)
    return matches, states


def play_only(games: Games, method: str) -> None:
    for game, cards in games:
        for card in cards:
            game.play(card)


def ask_and_play(games: Games, method: str) -> None:
    for game, cards in games:
        legal = getattr(game, method)
        for card in cards:
            next(iter(legal()))
            game.play(card)


def nanoseconds(loop: Callable[[Games, str], None], games: Games, method: str) -> float:
    best = float("inf")
    for _ in range(15):
        fresh = [(game.copy(), cards) for game, cards in games]
        began = time.perf_counter_ns()
        loop(fresh, method)
        best = min(best, time.perf_counter_ns() - began)
    return best / sum(len(cards) for _, cards in games)


def main() -> None:
    print("| game | loop | Match, ns a card | State, ns a card | ratio |\n|---|---|---|---|---|")
    for name, game in (("Kozel", kozel), ("Duel", duel)):
        matches, states = recorded(game, range(300))
        for label, loop in (("play", play_only), ("pick a legal card, play", ask_and_play)):
            match = nanoseconds(loop, matches, "legal_actions")
            state = nanoseconds(loop, states, "legal")
            print(f"| {name} | {label} | {match:.0f} | {state:.0f} | {match / state:.1f} |")


if __name__ == "__main__":
    main()
