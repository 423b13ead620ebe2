import copy
import itertools
import operator
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model import cards as model
from trickbit import Card, Hand, Suit, TrickbitError

card_sets = st.frozensets(st.sampled_from(model.ALL))


def test_every_card_has_its_index_text_and_parts():
    for name in model.ALL:
        card = Card(name)
        assert (int(card), str(card), card.value) == (model.index(name), name, model.value(name))
        assert card.suit == (None if name in model.JOKERS else Suit(name[1]))
        twins = [Card(name.lower()), Card(np.uint8(card)), Card(card.show()), eval(repr(card))]
        twins += [pickle.loads(pickle.dumps(card)), copy.deepcopy(card)]
        assert set(twins) == {card}


def test_cards_compare_by_index_and_only_with_cards():
    for a, b in itertools.product(["2C", "AS", "RJ"], repeat=2):
        for compare in (operator.lt, operator.le, operator.eq, operator.ne, operator.gt):
            assert compare(Card(a), Card(b)) == compare(model.index(a), model.index(b))
    assert Card("QC") != 12
    assert Card("QC") != "QC"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("q♣", "QC"),
        ("Q♣\ufe0f", "QC"),
        ("♥\ufe0fq", "QH"),
        ("Q♧", "QC"),
        ("♢10", "TD"),
        ("10h", "TH"),
        ("Дт", "QC"),
        ("тТ", "AC"),
        ("Вп", "JS"),
        ("кб", "KD"),
        ("10ч", "TH"),
        ("Т♠", "AS"),
        ("T♠", "TS"),
        (" rj\n", "RJ"),
    ],
)
def test_spellings(text, name):
    assert Card(text) == Card(name)


@pytest.mark.parametrize(
    "text",
    ["qc,js, 10h", "QC+JS;TH", "QCJS10H", "♣Q♠J♥10", "\ufeffQC\tJS\xa0TH\r\n", "ДтВп10ч"],
)
def test_separators(text):
    assert model.names(Hand(text)) == {"QC", "JS", "TH"}


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("AS as", "AS is repeated: cards 1 and 2"),
        ("TH 10♥", "TH is repeated"),
        ("AS 1X", "'1X' at character 4"),
        ("AS K", "'K' at character 4"),
        ("11H", "unknown card"),
        ("Aſ", "unknown card"),
        ("Дт T♠", "ambiguous"),
        (["Дт", "T♠"], "ambiguous"),
        ("Tч", "ambiguous"),
        ("ТS", "Cyrillic Т among Latin cards"),
        (["AS KS"], "2 cards, not one"),
        ([0], "not the index of a card"),
        ([10**5000], "not the index of a card"),
        (" " * 5000, "limit of 4096"),
        (itertools.repeat("AS"), "repeated"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_bad_cards_are_refused_by_name(cards, message):
    with pytest.raises(TrickbitError, match=message):
        Hand(cards)


@pytest.mark.parametrize("cards", [4, None, b"AS", [True], [2.0], [None], np.uint64(4)])
def test_other_types_are_not_hands(cards):
    with pytest.raises(TypeError):
        Hand(cards)


def test_only_card_bits_make_a_hand():
    cards = {model.index(name) for name in model.ALL}
    for index in set(range(65)) - cards:
        with pytest.raises(TrickbitError):
            Hand.from_bits(2**index)
    with pytest.raises(TrickbitError):
        Hand.from_bits(-1)


@given(card_sets, card_sets)
def test_a_hand_is_a_set(a, b):
    x, y = Hand(a), Hand.from_bits(np.uint64(model.word(b)))
    for combine in (operator.or_, operator.and_, operator.sub, operator.xor):
        wanted = model.word(combine(a, b))
        assert {combine(*pair).bits for pair in [(x, y), (x, str(y)), (set(a), y)]} == {wanted}
    for compare in (operator.le, operator.lt, operator.ge, operator.gt, operator.eq, operator.ne):
        assert compare(x, y) == compare(a, b)
        assert compare(x & y, y) == compare(a & b, b)
    assert (len(x), bool(x), "QC" in x) == (len(a), bool(a), "QC" in a)
    assert [str(card) for card in x] == sorted(a, key=model.index)
    twins = [eval(repr(x)), pickle.loads(pickle.dumps(x)), Hand(x.show()), Hand(x.show(ascii=True))]
    assert set(twins) == {x}


def test_a_kept_hand_is_never_reused():
    words = [model.word([name]) for name in model.ALL]
    assert [hand.bits for hand in [Hand.from_bits(word) for word in words]] == words


def test_a_hand_cannot_be_changed():
    hand = Hand("AS")
    with pytest.raises(AttributeError):
        hand.bits = 4
    hand.__init__("KS")
    assert hand == Hand("AS")


def test_people_see_a_ten_as_10():
    assert Hand("TH RJ 7C AH").show() == "7♣ A♥ 10♥ RJ"
    assert Card("TH").show(ascii=True) == "10H"


@given(st.text("AKQJT10 ,+CSHDcsh♣♥\ufe0fВДКТтпчбRB\0", max_size=12))
def test_any_text_is_read_or_refused(text):
    try:
        hand = Hand(text)
    except TrickbitError:
        return
    assert Hand(str(hand)) == hand


def test_suits():
    assert {Suit(text) for text in ["H", "h", "♥", "♡", "♥\ufe0f", "ч", "Hearts", 2]} == {2}
    assert (str(Suit.SPADES), f"{Suit.SPADES}", eval(repr(Suit.SPADES))) == ("S", "S", 1)
    for bad in ("X", "", 4):
        with pytest.raises(TrickbitError):
            Suit(bad)
