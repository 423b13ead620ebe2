from itertools import permutations

import numpy as np
import pytest

from model.cards import index, names
from model.kozel import DECKS, Game
from trickbit import TrickbitError, kozel
from trickbit._core import job
from twins import any_game, options


def test_winners_and_legal_cards_agree_with_the_model(rng, path):
    for _ in range(30):
        game = any_game(rng)
        given = options(game)
        tricks = [rng.sample(game.deck, 4) for _ in range(131)]
        wanted = np.array([game.winner(trick) for trick in tricks])
        cards = np.array([list(map(index, trick)) for trick in tricks], np.uint8)
        assert np.array_equal(kozel.batch.trick_winner(cards, **given), wanted)
        assert np.array_equal(
            kozel.batch.trick_winner(cards.T.copy().T[::-1], **given), wanted[::-1]
        )
        assert [str(card) for card in kozel.trumps(**given)] == game.trumps
        for trick in tricks[:20]:
            assert kozel.trick_winner(trick, **given) == game.winner(trick)
            hand = rng.sample([card for card in game.deck if card not in trick], 4)
            led, barred = trick[: rng.randrange(4)], rng.random() < 0.5
            legal = kozel.legal(hand, led, barred=barred, **given)
            assert names(legal) == game.legal(hand, led, barred)


@pytest.mark.parametrize("ranks", DECKS[-2:])
def test_every_trick_is_the_same_on_every_path(ranks, path):
    tricks = np.fromiter(permutations(map(index, Game(ranks).deck), 4), (np.uint8, 4))
    for trump in "CSHD":
        given = options(Game(ranks, trump))
        job.cap_path("scalar")
        wanted = kozel.batch.trick_winner(tricks, **given)
        job.cap_path(path)
        assert np.array_equal(kozel.batch.trick_winner(tricks, workers=2, **given), wanted)


def test_every_wrong_byte_and_repeat_is_found(path):
    good = [index(card) for card in ("AS", "7H", "QD", "9C")]
    wrong = [(byte % 4, byte) for byte in set(range(256)) - set(map(index, Game().deck))]
    wrong += [(i, good[j]) for i, j in permutations(range(4), 2)]
    for row, (column, byte) in enumerate(wrong):
        tricks = np.tile(np.array(good, np.uint8), (257, 1))
        tricks[row, column] = byte
        with pytest.raises(TrickbitError, match=rf"tricks\[{row}\]"):
            kozel.batch.trick_winner(tricks)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kozel.trick_winner("AS KS 7H"), "4 cards, but has 3"),
        (lambda: kozel.trick_winner({"AS", "KS", "7H", "8H"}), "order"),
        (lambda: kozel.legal("AS KS", "AS"), "both in the hand and in the trick"),
        (lambda: kozel.legal("AS", "7H 8H 9H TH"), "at most 3"),
        (lambda: kozel.legal("2S", ""), "2S is not in this deck"),
        (lambda: kozel.batch.trick_winner(np.zeros((4, 3), np.uint8)), "shape"),
        (lambda: kozel.batch.trick_winner(np.zeros((3, 4), np.int64)), "dtype"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((TrickbitError, TypeError), match=message):
        call()
