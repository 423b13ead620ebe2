import numpy as np
import pytest

from model import cards as model
from trickbit import Card, Hand, TrickbitError, arrays


def test_hands_words_and_planes_agree(rng):
    sets = [[rng.sample(model.ALL, rng.randrange(30)) for _ in range(3)] for _ in range(5)]
    hands = [[Hand(cards) for cards in row] for row in sets]
    words = arrays.from_hands(hands)
    assert words.tolist() == [[model.word(cards) for cards in row] for row in sets]
    assert arrays.to_hands(words) == hands
    planes = arrays.to_planes(words.T)
    assert planes.shape == (3, 5, 4, 16)
    assert set(np.flatnonzero(planes[2, 4])) == set(map(model.index, sets[4][2]))
    for dtype in (bool, np.uint8, np.float32):
        assert np.array_equal(arrays.from_planes(planes.astype(dtype)), words.T)


def test_one_hand_and_none():
    assert arrays.to_hands(arrays.from_planes(arrays.to_planes("AS RJ"))) == Hand("AS RJ")
    assert arrays.from_planes(arrays.to_planes([])).shape == (0,)


def test_text_is_one_hand_and_so_is_a_list_of_cards():
    assert arrays.to_hands(["AS KS", [Card("2C"), Card("3C")]]) == [Hand("AS KS"), Hand("2C 3C")]
    assert arrays.from_cards(["AS KS", ["2C", Card("3C")]]).tolist() == [[30, 29], [2, 3]]


@pytest.mark.parametrize(
    ("call", "given", "message"),
    [
        (arrays.from_hands, [["AS"], ["KS", "XX"]], r"hands\[1\]\[1\]: unknown card"),
        (arrays.from_hands, [["AS"], ["KS", "QS"]], "differ in length"),
        (arrays.from_hands, np.ones(3, np.int32), "dtype uint64, not int32"),
        (arrays.from_hands, np.ma.masked_all(3, np.uint64), "masked"),
        (arrays.to_planes, np.array([[4, 4], [1, 4]], np.uint64), r"hands\[1, 0\]: bit 0"),
        (arrays.from_planes, np.zeros((4, 13)), "shape"),
        (arrays.from_planes, np.full((4, 16), 0.5), r"planes\[0, 0\] is 0.5"),
        (arrays.from_planes, np.ones((2, 4, 16)), r"planes\[0\]: bit 0"),
    ],
)
def test_refusals(call, given, message):
    with pytest.raises((TrickbitError, TypeError), match=message):
        call(given)


def test_a_list_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(TrickbitError, match="nested"):
        arrays.from_hands(loop)
