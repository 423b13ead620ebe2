"""Numba's compiled code steps a Kozel state and calls the solver: each lead's exact value."""

import numba
import numpy as np

from trickbit import Card, kozel, native

legal = native.function("kozel_legal")
play = native.function("kozel_play")
solve = native.function("kozel_solve")
new_solver = native.function("kozel_solver_new")
free_solver = native.function("kozel_solver_free")


@numba.njit(nogil=True)
def lead_values(state, team):
    """By card, the points that `team` ends with after it; -1 for a card that is not legal."""
    solver, values = new_solver(), np.full(64, -1)
    for card in range(64):
        if legal(state.ctypes) >> np.uint64(card) & np.uint64(1):
            child = state.copy()
            play(child.ctypes, card)
            values[card] = solve(solver, child.ctypes, native.POINTS, team)
    free_solver(solver)
    return values


if __name__ == "__main__":
    deal = kozel.State(kozel.batch.deal(1, seed=1)[0])
    for index, value in enumerate(lead_values(native.pack(deal), 0)):
        if value >= 0:
            print(Card(index), value)
