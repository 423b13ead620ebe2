import numpy as np
import pytest

from trickbit import Card, Hand, Suit, TrickbitError, arrays, bots, duel, envs, kozel

HANDS = ["7C", "8C", "9C", "AC"]


@pytest.mark.parametrize("call", [Card, kozel.solve, duel.Match, kozel.batch.deal])
def test_a_huge_number_inside_a_wrong_argument_does_not_break_the_message(call):
    with pytest.raises(TypeError, match=r"\[a number of 16610 bits\]"):
        call([10**5000])


@pytest.mark.parametrize("size", [0, 1, 2])
def test_an_array_for_a_number_or_a_flag_is_refused_by_name(size):
    with pytest.raises(TypeError, match="leader must be an integer"):
        kozel.State(HANDS, leader=np.zeros(size, int))
    with pytest.raises(TypeError, match="barred must be True or False"):
        kozel.legal("QC", barred=np.zeros(size, bool))


@pytest.mark.parametrize("card", ["2C", "3C", "AH"])
def test_a_card_is_not_read_as_the_suit_with_its_index(card):
    with pytest.raises(TypeError, match=r"pass its \.suit"):
        kozel.State(HANDS, trump=Card(card))
    assert kozel.State(HANDS, trump=Card(card).suit).trump is Suit(card[1])


@pytest.mark.parametrize(
    ("read", "good"),
    [
        (arrays.from_planes, arrays.to_planes("QC")),
        (envs.decode, envs.observe(kozel.State(HANDS).view(0))),
    ],
)
def test_ragged_and_masked_planes_are_refused(read, good):
    with pytest.raises(TrickbitError, match="differ in length"):
        read([[0], [0, 1]])
    with pytest.raises(TypeError, match="masked"):
        read(np.ma.array(good, mask=True))


def test_a_review_refuses_progress_that_it_cannot_call():
    with pytest.raises(TypeError, match="progress must be a function"):
        bots.review(duel.Match(seed=1), progress=True)


@pytest.mark.parametrize("kind", [kozel.State, kozel.View])
def test_an_object_that_skipped_its_constructor_has_no_rules(kind):
    for read in (repr, lambda blank: blank.rules, lambda blank: blank.trump):
        with pytest.raises(TrickbitError, match="skipped its constructor"):
            read(kind.__new__(kind))


def test_a_view_that_skipped_its_constructor_is_not_sampled():
    with pytest.raises(TrickbitError, match="skipped its constructor"):
        kozel.batch.sample(kozel.View.__new__(kozel.View), 1)


def test_a_value_of_one_kind_does_not_pass_for_another():
    with pytest.raises(TypeError, match="a card must be"):
        Card(Suit.HEARTS)
    with pytest.raises(TypeError, match="not a hand's word"):
        Hand.from_bits(Card("QC"))
    with pytest.raises(TypeError, match="barred_teams must be teams"):
        kozel.State(HANDS, barred_teams={0: False, 1: True})


@pytest.mark.parametrize(
    "read", [kozel.points, kozel.legal, lambda word: arrays.from_hands([word])]
)
def test_a_card_out_of_an_array_is_not_read_as_a_hand_s_word(read):
    with pytest.raises(TypeError, match="too narrow for a hand's word"):
        read(np.uint8(int(Card("QC"))))


@pytest.mark.parametrize("form", [int, np.int64, np.uint64, np.array])
def test_a_card_s_index_has_no_points_as_a_word(form):
    for card in kozel.Rules(ranks="6789TJQKA").deck:
        with pytest.raises(TrickbitError, match=r"no card of a Kozel deck|is not a card"):
            kozel.points(form(int(card)))
    assert kozel.points(form(Hand("QC").bits)) == kozel.points([form(12)]) == 3
    assert kozel.points(form(0)) == 0


@pytest.mark.parametrize("form", [int, np.int64, np.array])
def test_a_total_is_not_read_as_the_unplayed_cards(form):
    with pytest.raises(TypeError, match="must be the cards left"):
        duel.payout(10, 0, form(12))


@pytest.mark.parametrize("cards", ["2C 3C", Card("2C"), Hand("5C"), [2], np.array([2])], ids=repr)
def test_low_clubs_that_are_named_have_no_points(cards):
    assert kozel.points(cards) == 0


def test_each_result_needs_its_own_place_in_out():
    hands = kozel.batch.deal(6, seed=1)
    base = np.zeros(48, np.uint8)
    for strides in [(0, 1), (4, 0), (2, 1), (1, 1)]:
        with pytest.raises(TrickbitError, match="out overlaps itself"):
            kozel.batch.check_redeal(
                hands, out=np.lib.stride_tricks.as_strided(base, (6, 4), strides)
            )
    with pytest.raises(TypeError, match="masked"):
        kozel.batch.check_redeal(hands, out=np.ma.zeros((6, 4), np.uint8))
    assert not kozel.batch.check_redeal(hands, out=(base + 1).reshape(8, 6).T[::-1, ::2]).any()


def test_a_tablebase_is_not_made_twice():
    table = duel.Tablebase(duel.State(["RJ", "2C"]))
    with pytest.raises(TypeError, match="already made"):
        table.__init__(duel.State(["RJ", "3C"]))
    assert table.covers(duel.State(["RJ", "2C"]))


@pytest.mark.parametrize("dtype", ["<u8", "<i8", ">u8", ">i8"])
def test_a_row_of_hands_is_read_by_its_values(dtype):
    (row,) = kozel.batch.deal(1, seed=1)
    assert kozel.State(row.astype(dtype)[::-1]) == kozel.State(row.tolist()[::-1])
    with pytest.raises(TypeError):
        kozel.State(row.astype(float))
