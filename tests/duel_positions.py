"""Seeded Duel positions, for the tests of the solver and the bots."""

from trickbit import Hand, duel

JOKERS = ["BJ", "RJ"]
PLAIN = [rank + suit for suit in "CSHD" for rank in "23456789TJQKA"]


def position(rng, size, played=0):
    """`size` cards each, often with jokers, and then `played` random cards."""
    cards = [joker for joker in JOKERS if size == 27 or rng.random() < 0.6]
    cards += rng.sample(PLAIN, 2 * size - len(cards))
    rng.shuffle(cards)
    state = duel.State([Hand(cards[:size]), Hand(cards[size:])], leader=rng.randrange(2))
    for _ in range(played):
        state.play(rng.choice(list(state.legal())))
    return state


def plain(state):
    """The arguments of the model's searches."""
    mine, theirs = (frozenset(map(str, state.hands[seat])) for seat in (state.turn, 1 - state.turn))
    return mine, theirs, str(state.trick[0]) if state.trick else None


def margin(state, seat):
    return state.points[seat] - state.points[1 - seat]
