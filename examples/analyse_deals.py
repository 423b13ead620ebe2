"""Analyse a million Kozel deals with NumPy: what are trumps worth, and what is each card?

Run it as `python examples/analyse_deals.py`.
"""

import numpy as np

from trickbit import Hand, arrays, kozel

DEALS = 1_000_000

deals = kozel.batch.deal(DEALS, seed=1, workers=-1)  # uint64[DEALS, 4]: a bit for each card
team = deals[:, 0] | deals[:, 2]

# Play each deal once at random, with seat 0 leading. `hands=` gives one start for each row.
start = kozel.State(deals[0])
points = kozel.batch.playouts(start, 1, seed=2, team=0, hands=deals, workers=-1)[:, 0]

# Planes are 0/1 by suit and value, so flattened they have a column for each card's index.
holds = arrays.to_planes(team).reshape(DEALS, 64).view(bool)
trumps = holds[:, [int(card) for card in kozel.trumps()]].sum(axis=1)

print("trumps of a team    deals   mean points     wins")
for count in np.unique(trumps):
    taken = points[trumps == count]
    print(f"{count:16} {len(taken):8,} {taken.mean():13.1f} {(taken > 60).mean():8.1%}")

print("\nA team's mean points with a card, less those without it:")
gains = {
    card: points[holds[:, card]].mean() - points[~holds[:, card]].mean()
    for card in kozel.Rules().deck
}
ranked = sorted(gains, key=gains.get, reverse=True)
for card in ranked[:5] + ranked[-3:]:
    print(f"{card.show(ascii=True):>4} {gains[card]:+6.1f}")

shuffles = kozel.batch.deal(DEALS, seed=3, rules=kozel.Rules(redeal=None))
rejected = kozel.batch.check_redeal(shuffles).any(axis=1)
exact = float(kozel.redeal_odds().deal)
print(
    f"\nOf plain shuffles, {rejected.mean():.2%} are dealt again; the exact chance is {exact:.2%}."
)
print("The first of them:", " | ".join(str(Hand.from_bits(word)) for word in shuffles[rejected][0]))
