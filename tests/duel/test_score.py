from itertools import permutations

import numpy as np
import pytest

from model import cards
from model import duel as model
from trickbit import IllegalMove, TrickbitError, arrays, duel

TRICKS = list(permutations(cards.ALL, 2))


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("KH", (0, 10, 0, 4)),
        ("TD", (4, 6, 0, 1)),
        ("AS", (5, 5, 0, 5)),
        ("9D", (7, 3, 0, 0)),
        ("9C", (8, 2, 0, 0)),
        ("2H", (9, 1, 7, 0)),
        ("8D", (10, 0, 1, 0)),
        ("RJ", (0, 0, 0, 0)),
    ],
)
def test_the_table_of_the_rules(reply, score):
    assert duel.score("9H", reply) == score


def test_every_trick(path):
    wanted = np.array([model.score(*trick) for trick in TRICKS])
    assert np.array_equal([duel.score(*trick) for trick in TRICKS], wanted)
    pairs = np.array([list(map(cards.index, trick)) for trick in TRICKS], np.uint8)
    leads, replies = pairs.T.copy()
    for cut in (slice(None), slice(1, 66), slice(None, None, -7), slice(0)):
        assert np.array_equal(duel.batch.score(leads[cut], replies[cut]), wanted[cut])
    assert np.array_equal(duel.batch.score("2C", replies[:53]), wanted[:53])


def test_every_wrong_byte_and_repeat_is_found(path):
    for byte in set(range(256)) - set(map(cards.index, cards.ALL)) | {None}:
        for side in (0, 1):
            pair, place = np.tile(np.array([[2], [3]], np.uint8), 257), byte or 0
            pair[side, place] = pair[1 - side, place] if byte is None else byte
            with pytest.raises(TrickbitError, match=rf"tricks\[{place}\]"):
                duel.batch.score(*pair)
    with pytest.raises(TrickbitError, match="shape"):
        duel.batch.score("2C 3C", "4C 5C 6C")


def test_deals_are_fair_and_indexed():
    dealt = duel.batch.deal(20_000, seed=5, workers=2)
    assert np.array_equal(duel.batch.deal(9, seed=5, start=4000), dealt[4000:4009])
    planes = arrays.to_planes(dealt).reshape(-1, 2, 64)
    assert (planes.sum(axis=2) == 27).all()
    assert (dealt[:, 0] | dealt[:, 1] == np.uint64(cards.word(cards.ALL))).all()
    firsts = planes[:, 0, list(map(cards.index, cards.ALL))].mean(axis=0)
    assert abs(firsts - 0.5).max() < 0.016


def test_a_whole_deal_agrees_with_the_model(rng):
    for _ in range(50):
        deck = rng.sample(cards.ALL, 54)
        hands = [deck[:27], deck[27:]]
        state, leader, tally = duel.State(hands), int("RJ" in hands[1]), np.zeros((2, 2), int)
        while hands[0]:
            lead, reply = hands[leader].pop(), hands[1 - leader].pop()
            assert state.turn == leader
            with pytest.raises(IllegalMove, match=f"cannot play {reply}"):
                state.play(reply)
            state.play(lead)
            state.play(reply)
            tally[:, [leader, 1 - leader]] += np.reshape(model.score(lead, reply), (2, 2))
            assert np.array_equal([state.points, state.bonus], tally)
            leader = 1 - leader
        assert state.is_over
        assert sum(state.points) in (250, 260)


def test_the_leader_must_be_known():
    with pytest.raises(TrickbitError, match="leader must be given"):
        duel.State(["AS", "BJ"])


def test_payout():
    assert duel.payout(loser_points=900, winner_bonus=100, unplayed="AS 2H RJ") == 2084
    assert duel.payout(0, 0, "AS KS") == -27
    with pytest.raises(TypeError, match="not a number"):
        duel.payout(900, 100, 16)
