"""Train a small Kozel policy by self-play with NumPy alone, and measure it against the bots.

One network plays all four seats. It learns by REINFORCE, with its last output as the baseline.
"""

import argparse

import numpy as np

from trickbit import envs, kozel

CARDS = np.array([int(card) for card in kozel.Rules().deck])  # the 32 columns in use
GAMES, HIDDEN, RATE, ENTROPY = 64, 128, 0.01, 0.002
POINTS_OWN, POINTS_OTHER = 3, 4  # columns of the last plane


def features(observations):
    """The planes of cards, without the order of play, and the points that each team has."""
    cards = observations[:, :-2, CARDS].reshape(len(observations), -1)
    points = observations[:, -1, [POINTS_OWN, POINTS_OTHER]] / np.float32(60)
    return np.hstack([cards, points], dtype=np.float32)


def forward(weights, inputs, legal):
    """The hidden layer, each card's chance, and the share of the points expected from here on."""
    hidden = np.maximum(inputs @ weights[0] + weights[1], 0)
    outputs = hidden @ weights[2] + weights[3]
    logits = np.where(legal, outputs[:, :-1], -np.inf)
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return hidden, odds / odds.sum(1, keepdims=True), outputs[:, -1]


def play_deals(env, weights, rng):
    """One deal of every game. With the objective "points" each lasts exactly 32 steps."""
    step, moves = env.buffers, []
    for _ in CARDS:
        inputs = features(step.observations)
        hidden, chances, expected = forward(weights, inputs, step.masks[:, CARDS])
        chosen = (chances / rng.exponential(size=chances.shape)).argmax(1)
        # The buffers are overwritten by the next step, so what is kept must be a copy.
        seats, taken = step.turns.copy(), step.observations[:, -1, POINTS_OWN].copy()
        moves.append((inputs, hidden, chances, expected, chosen, seats, taken))
        step = env.step(CARDS[chosen])
    *batch, seats, taken = map(np.concatenate, zip(*moves, strict=True))
    final = step.rewards[np.arange(len(seats)) % GAMES, seats]
    return *batch, (final - taken) / 120


def gradients(weights, inputs, hidden, chances, expected, chosen, gained):
    """The direction that makes good cards likelier and the baseline truer."""
    surprise = (gained - expected)[:, None]
    logs = np.log(chances + 1e-12)
    spread = chances * ((chances * logs).sum(1, keepdims=True) - logs)  # keeps it exploring
    policy = (np.eye(len(CARDS), dtype=np.float32)[chosen] - chances) * surprise + ENTROPY * spread
    outputs = np.hstack([policy, 0.5 * surprise]) / len(inputs)
    inner = outputs @ weights[2].T * (hidden > 0)
    return [inputs.T @ inner, inner.sum(0), hidden.T @ outputs, outputs.sum(0)]


def train(updates, seed):
    rng = np.random.default_rng(seed)
    env = envs.VectorEnv("kozel", GAMES, seed=seed, objective="points")
    width = features(env.buffers.observations).shape[1]
    shapes = [(width, HIDDEN), (HIDDEN,), (HIDDEN, len(CARDS) + 1), (len(CARDS) + 1,)]
    weights = [rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    means, squares = [0 * w for w in weights], [0 * w for w in weights]
    for update in range(updates):
        rate = RATE * (1 - update / updates) * (1 - 0.99 ** (update + 1)) ** 0.5
        found = gradients(weights, *play_deals(env, weights, rng))
        for weight, mean, square, gradient in zip(weights, means, squares, found, strict=True):
            mean += 0.1 * (gradient - mean)  # Adam
            square += 0.01 * (gradient**2 - square)
            weight += rate * mean / (np.sqrt(square) + 1e-8)
    return weights


def measure(weights, bot, deals, seed):
    """Team 0's mean gain in penalties a deal, and half the width of its 95% interval."""
    env = envs.VectorEnv("kozel", deals, seed=seed, bots={1: bot, 3: bot})
    step, gains = env.buffers, np.full(deals, np.nan)
    while np.isnan(gains).any():
        _, chances, _ = forward(weights, features(step.observations), step.masks[:, CARDS])
        step = env.step(CARDS[chances.argmax(1)])
        first = step.done & np.isnan(gains)  # counting later deals would favour short ones
        gains[first] = step.rewards[first, 0]
    return gains.mean(), 1.96 * gains.std(ddof=1) / deals**0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="train for seconds, not minutes")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    updates, deals = (150, 4000) if arguments.quick else (6000, 20_000)
    print(f"Training on {updates * GAMES:,} deals of self-play...", flush=True)
    weights = train(updates, arguments.seed)
    results = {bot: measure(weights, bot, deals, arguments.seed + 1) for bot in ("random", "rules")}
    for bot, (gain, error) in results.items():
        print(f"against {bot}: {gain:+.2f} +/- {error:.2f} penalties a deal ({deals:,} deals, 95%)")
    gain, error = results["random"]
    if gain <= error:
        raise SystemExit("The policy has not been shown to beat random play.")


if __name__ == "__main__":
    main()
