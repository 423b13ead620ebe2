"""trickbit's search against OpenSpiel's, at equal time. It prints the table in docs/openspiel.md.

The default run takes under three minutes on two cores. With --tune, it prints what OpenSpiel's
searches lose by a move at several weights of exploration, so that the comparison can use the best.
"""

import argparse
import random
import time
from statistics import fmean

from trickbit import duel, kozel
from trickbit.arena import Entrant, Pairing, arena
from trickbit.bots import advise, make
from trickbit.envs.openspiel import SearchBot

THEIRS = {"kozel": "IS-MCTS", "duel": "MCTS"}
PAIRS = {"kozel": 250, "duel": 50}
WEIGHTS = {"kozel": (1, 4, 8, 16, 64), "duel": (1, 3, 10, 30, 100)}
POSITIONS = 200
SIMULATIONS = {"kozel": 80, "duel": 200}  # about 20 ms
JUDGE = {"kozel": 10_000, "duel": 1_000_000}  # the count for the advice that values each card


def row(game: str, p: Pairing) -> str:
    assert p.forfeits == (0, 0), p
    share = f"{p.share:.1%} ({p.low:.1%} to {p.high:.1%})"
    margin, ms = f"{p.margin:+.2f} ± {p.margin_error:.2f}", "{:.1f}, {:.1f}".format(*p.ms_per_move)
    return f"| {game.title()} | {p.a} | {p.b} | {p.games} | {share} | {margin} | {ms} |"


def compare(game: str, args: argparse.Namespace) -> None:
    bots = ["search", Entrant(SearchBot, label=f"OpenSpiel's {THEIRS[game]}")]
    pairs = max(5, round(PAIRS[game] * args.scale))
    budget = {"think_ms": args.think_ms, "workers": args.workers}
    print(row(game, arena(game, bots, pairs, unit="deal", **budget).pairings[0]), flush=True)


def tune(game: str, args: argparse.Namespace) -> None:
    """Judging single moves tells weights apart with far less play than judging results."""
    losses: dict[float, list[float]] = {weight: [] for weight in WEIGHTS[game]}
    chance, club, spent = random.Random(1), make(game, "rules"), 0.0
    for seed in range(round(POSITIONS * args.scale)):
        match = {"kozel": kozel, "duel": duel}[game].Match(seed=seed)
        for _ in range(chance.randrange(len(match.hands[0]) * match.seats - 8)):
            match.play(club.choose(match.view(match.turn)))
        while len(match.legal_actions()) == 1:
            match.play(match.legal_actions()[0])
        view = match.view(match.turn).deal
        values = {m.card: m.value for m in advise(view, seed=seed, count=JUDGE[game]).moves}
        began = time.process_time()
        for weight, lost in losses.items():
            card = SearchBot(game, seed=seed, count=SIMULATIONS[game], uct_c=weight).choose(view)
            lost.append(max(values.values()) - values[card])
        spent += (time.process_time() - began) / len(losses)
    for weight, lost in losses.items():
        print(f"{game}, uct_c={weight}: loses {fmean(lost):.3f} a move")
    print(f"{SIMULATIONS[game]} simulations took {1000 * spent / len(lost):.0f} ms of CPU time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=THEIRS)
    parser.add_argument("--scale", type=float, default=1, help="times the usual amount of play")
    parser.add_argument("--think-ms", type=float, default=20)
    parser.add_argument("--workers", type=int, default=-1)
    parser.add_argument("--tune", action="store_true")
    args = parser.parse_args()
    if not args.tune:
        print("| game | bot | against | deals | share of deals | margin per deal | ms per move |")
        print("|---|---|---|--:|---|---|---|")
    for game in [args.game] if args.game else THEIRS:
        (tune if args.tune else compare)(game, args)


if __name__ == "__main__":
    main()
