"""Random Piquet deals as text, in which carte blanche is common."""

from model import piquet as model
from model.cards import value
from trickbit import piquet

HOUSES = [
    piquet.Rules(),
    piquet.Rules(shortest_point=4, carte_rouge=40, younger_must_exchange=False, deals=4),
]


def shuffle(rng, blanche=None):
    """Two hands and a talon. The seat `blanche` gets no court card."""
    deck = rng.sample(model.DECK, 32)
    if blanche is not None:
        deck.sort(key=lambda card: value(card) in (11, 12, 13))
        deck[12:] = rng.sample(deck[12:], 20)
    hands = [deck[:12], deck[12:24]]
    return hands[:: -1 if blanche else 1], deck[24:]


def dealt(rng, number):
    """A new state. Its number goes through the houses, and through who has carte blanche."""
    return piquet.State(*shuffle(rng, (None, None, 0, None, 1)[number % 5]), HOUSES[number % 2])


def play_on(rng, state, actions=99):
    """Random actions, with every count of discards about as likely as another."""
    for _ in range(actions):
        if legal := state.legal():
            state.play("draw" if "draw" in legal and rng.random() < 0.3 else rng.choice(legal))
    return state
