from functools import cache

import numpy as np
import pytest

from model.cards import index, names, word
from model.kozel import QUEENS, Game, Policy, points
from trickbit import Hand, TrickbitError, kozel
from trickbit.kozel import Reason
from twins import any_game, any_policy, options

LONG_HEARTS = "AH TH KH 9H 8H QH JH 7D"


@pytest.mark.parametrize(
    ("hand", "reasons"),
    [
        ("AS 9S 8S 9H 8H 9D 8D 7D", Reason.FEW_POINTS),
        ("TS JD 8S 9H 8H 9D 8D 7D", Reason.FEW_POINTS),
        ("TD QH 8S 9H 8H 9D 8D 7D", 0),
        ("QC QS QH QD 9H 8H 9D 8D", Reason.FEW_POINTS | Reason.FOUR_QUEENS),
        ("QC QS QH QD KH 8H 9D 8D", Reason.FOUR_QUEENS),
        ("QH JH AH KH 8H 9S 9D 8D", 0),
        ("7C AC KC 9C 8C 9S 9D 8D", 0),
        ("TC AC KC 9C 8C 9S 9D 8D", Reason.LONG_SUIT),
        (LONG_HEARTS, Reason.LONG_SUIT),
    ],
)
def test_the_examples_of_the_rules(hand, reasons):
    assert kozel.check_redeal(hand, trump="H") is Reason(reasons)


def test_an_explanation_says_when_the_trump_suit_decides():
    off = kozel.Rules(redeal=kozel.Redeal(count_trump_suit=False))
    (counted,) = kozel.explain(LONG_HEARTS, "H")
    (excused,) = kozel.explain(LONG_HEARTS, "H", off)
    (plain,) = kozel.explain(LONG_HEARTS, "S", off)
    assert counted.cards == excused.cards == plain.cards == Hand("AH TH KH 9H 8H")
    assert (counted.reason, excused.reason, plain.reason) == (4, 0, 4)
    assert "count_trump_suit is on" in counted.sentence
    assert "count_trump_suit is off" in excused.sentence
    assert "count_trump_suit" not in plain.sentence


def test_evidence():
    hand = Hand("QC QS QH QD 9H 8H 9D 8D")
    few, queens = kozel.explain(hand)
    assert (few.cards, names(queens.cards)) == (hand, set(QUEENS))
    assert few.sentence == "The hand has 12 card points, fewer than 13."
    (top,) = kozel.explain("6C QC QS QH 9H 8H 9D 8D", rules=kozel.Rules.preset("tula"))
    assert (top.reason, top.cards) == (Reason.TOP_TRUMPS, Hand("6C QC QS QH"))


def test_both_partners_hold_the_team_reason():
    others = [card for card in Game().deck if card not in QUEENS]
    hands = [QUEENS[:3] + others[:5], others[5:13], QUEENS[3:] + others[13:20], others[20:]]
    rules = kozel.Rules.preset("clubs32")
    assert kozel.check_deal(hands, rules=rules) == (16, 0, 16, 0)
    shown = [[str(e.cards) for e in seat] for seat in kozel.explain_deal(hands, rules=rules)]
    assert shown == [["QC QS QH"], [], ["QD"], []]


def test_any_policy_on_any_deck_agrees_with_the_model(rng, path):
    seen = set()
    for _ in range(30):
        game, policy = any_game(rng), any_policy(rng)
        given = options(game, policy)
        deals = [game.shuffle(rng) for _ in range(37)]
        rich = sorted(game.deck, key=lambda card: card not in game.permanent[:5])
        deals.append([rich[i : i + len(game.ranks)] for i in range(0, len(rich), len(game.ranks))])
        wanted = [[policy.reasons(game, hand) for hand in deal] for deal in deals]
        words = np.array([[word(hand) for hand in deal] for deal in deals[::-1]], np.uint64)
        assert kozel.batch.check_redeal(words, **given).tolist() == wanted[::-1]
        for deal in deals:
            reasons = kozel.check_deal(deal, **given)
            assert list(reasons) == policy.deal_reasons(game, deal)
            assert kozel.points(deal[0]) == points(deal[0])
            seen.update(*reasons)
    assert seen == set(Reason)


@cache
def every_hand():
    """All the hands of the default deck and their reasons, built up suit by suit."""
    game, by_suit = Game(), []
    for suit in "CSHD":
        cards = [card for card in game.deck if card[1] == suit]
        parts = [{card for i, card in enumerate(cards) if n >> i & 1} for n in range(256)]
        long = [len(part.intersection(game.ordinary(suit))) >= 5 for part in parts]
        facts = [(len(part), points(part), "Q" + suit in part) for part in parts]
        by_suit.append((np.array(list(map(word, parts)), np.uint64), np.c_[facts, long]))

    def join(a, b):
        return np.add.outer(a[0], b[0]).ravel(), (a[1][:, None] + b[1]).reshape(-1, 4).astype("u1")

    black, red = join(*by_suit[:2]), join(*by_suit[2:])
    hands, reasons = [], []
    for size in range(9):
        a, b = black[1][:, 0] == size, red[1][:, 0] == 8 - size
        words, facts = join((black[0][a], black[1][a]), (red[0][b], red[1][b]))
        hands.append(words)
        reasons.append(
            np.uint8((facts[:, 1] < 13) + 2 * (facts[:, 2] == 4) + 4 * (facts[:, 3] > 0))
        )
    return np.concatenate(hands), np.concatenate(reasons)


def test_every_hand_of_the_deck(path):
    hands, reasons = every_hand()
    assert len(hands) == 10_518_300
    assert np.array_equal(kozel.batch.check_redeal(hands, workers=2), reasons)
    odds = kozel.redeal_odds()
    assert odds.hand * len(hands) == np.count_nonzero(reasons)
    for reason, part in odds.by_reason.items():
        assert part.hand * len(hands) == np.count_nonzero(reasons & np.uint8(reason))


def test_odd_lengths_strides_and_alignment(path):
    hands, reasons = (array[::1009][:10_000].copy() for array in every_hand())
    cuts = [lambda a, n=n: a[3 : 3 + n] for n in (0, 1, 7, 15, 17, 31, 33, 2047, 2049)]
    cuts += [
        lambda a: a[::-3],
        lambda a: a[::-625],
        lambda a: a.reshape(10, 20, 50).transpose(2, 0, 1)[1:, ::2],
        lambda a: np.broadcast_to(a[:5], (9, 5)),
        lambda a: a[5:6].reshape(()),
    ]
    for cut in cuts:
        assert np.array_equal(kozel.batch.check_redeal(cut(hands)), cut(reasons))
    unaligned = np.frombuffer(b"\0" + hands.tobytes(), np.uint64, offset=1)
    out = np.full(20_000, 99, np.uint8)
    kozel.batch.check_redeal(unaligned, out=out[::2])
    assert np.array_equal(out[::2], reasons)
    assert set(out[1::2]) == {99}


def test_every_wrong_bit_is_found_in_every_lane(path):
    hands = kozel.batch.deal(50, seed=1).ravel()
    deck = set(map(index, Game().deck))
    for place in range(64):
        good = int(hands[place])
        swapped = [] if place in deck else [good & (good - 1) | 1 << place]
        for bad in [good ^ 1 << place, word(Game().deck[:24]), *swapped]:
            broken, out = hands.copy(), np.full(200, 99, np.uint8)
            broken[place], broken[-1] = bad, 0
            with pytest.raises(TrickbitError, match=rf"hands\[{place}\]"):
                kozel.batch.check_redeal(broken, out=out)
            assert set(out) == {99}


def test_workers_name_the_first_bad_hand():
    hands = every_hand()[0][:600_000].copy()
    hands[[131_071, 131_072, 599_999]] = 0
    with pytest.raises(TrickbitError, match=r"hands\[131071\]: a whole hand has 8 cards"):
        kozel.batch.check_redeal(hands, workers=4)


def test_a_wrong_out_is_refused():
    hands = kozel.batch.deal(2, seed=1).ravel()
    frozen = np.frombuffer(bytes(8), np.uint8)
    for out in (np.zeros(8), np.zeros(7, np.uint8), frozen, hands.view(np.uint8)[:8], [0] * 8):
        with pytest.raises((TrickbitError, TypeError), match="out "):
            kozel.batch.check_redeal(hands, out=out)


def test_a_hand_must_be_whole_and_of_the_deck():
    with pytest.raises(TrickbitError, match="has 2"):
        kozel.check_redeal("AS KS")
    with pytest.raises(TrickbitError, match="6S is not in this deck"):
        kozel.check_redeal("6S 9S 8S 9H 8H 9D 8D 7D")
    assert Policy().reasons(Game(), LONG_HEARTS.split()) == kozel.batch.check_redeal(LONG_HEARTS)
