"""Arrays of states, the cost of one call, and threads: python benchmarks/states.py"""

import sys
import time
import timeit
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from timing import fastest, print_table
from trickbit import Hand, arrays, envs, kozel

N = 2048


def played_on(states, cards, chance):
    for _ in range(cards):
        masks = arrays.to_planes(states.legal()).reshape(-1, 64)
        states.play((chance.random(masks.shape) * masks).argmax(axis=1))
    return states[~states.is_over]


def calls():
    deals = kozel.batch.deal(1, seed=1)
    state = kozel.State(deals[0], screened=True)
    view = state.view(0)
    names = {
        "kozel": kozel,
        "Hand": Hand,
        "empty": lambda: None,
        "hand": state.hands[0],
        "text": str(state.hands[0]),
        "deal": deals[0],
        "one": deals[0, :1],
        "state": state,
        "view": view,
        "row": kozel.batch.sample(view, 1, seed=1)[0],
        "sampler": kozel.Sampler(view, seed=1),
    }

    def cost(call):
        timer = timeit.Timer(call, timer=time.process_time, globals=names)
        return min(timer.repeat(15, 5000)) / 5000

    timed = [
        "kozel.check_redeal(hand)",
        "Hand(text)",
        "kozel.State(deal)",
        "view.with_hands(row)",
        "sampler.draw()",
        "kozel.batch.check_redeal(one)",
        "kozel.batch.playouts(state, 1, seed=1)",
    ]
    rows = [[f"`{call}`", (own := cost(call)) * 1e9, own / cost("empty()")] for call in timed]
    print_table(["one call", ">ns", ">calls of an empty function"], rows)


def bulk():
    chance = np.random.default_rng(1)
    deals = kozel.batch.deal(N, seed=1)
    whole, states = kozel.States.deal(deals), played_on(kozel.States.deal(deals), 13, chance)
    order = chance.permutation(len(states))
    cards = arrays.to_planes(states[order].legal()).reshape(-1, 64).argmax(axis=1).astype(np.uint8)
    out = np.empty((len(states), *envs.observation_shape("kozel")), np.uint8)
    view = states[0].view(0)
    guesses = kozel.batch.sample(view, N, seed=1)

    def leaves():
        picked = states[order]
        picked.play(cards)
        envs.observe(picked, out=out)

    work = [
        ("`States.deal`", lambda: kozel.States.deal(deals), N, 30),
        ("`States.from_view`", lambda: kozel.States.from_view(view, guesses), N, 30),
        ("copy by index, play and observe", leaves, len(states), 30),
        ("`expand`, for each child", states.expand, len(states.expand().cards), 30),
        ("`batch.solve`, whole deals", lambda: kozel.batch.solve(whole[:300]), 300, 3),
        ("`batch.reaches` 61, whole deals", lambda: kozel.batch.reaches(whole[:300], 61), 300, 3),
    ]
    rows = [[name, fastest(call, rounds) / n * 1e9] for name, call, n, rounds in work]
    print_table(["Kozel", ">ns a state"], rows)


def lines(state, depth):
    """A search in Python over `legal`, `play` and `undo`."""
    if depth == 0 or state.is_over:
        return 1
    total = 0
    for card in state.legal():
        state.play(card)
        total += lines(state, depth - 1)
        state.undo()
    return total


def threads():
    (hands,) = kozel.batch.deal(1, seed=1)

    def twice(workers):
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(lambda _: lines(kozel.State(hands), 9), range(2)))

    one, two = (fastest(lambda n=n: twice(n), 15, time.perf_counter) for n in (1, 2))
    gil = "on" if getattr(sys, "_is_gil_enabled", lambda: True)() else "off"
    print(f"With the GIL {gil}, two threads search in Python {one / two:.2f} times as fast as one.")


if __name__ == "__main__":
    calls()
    bulk()
    threads()
