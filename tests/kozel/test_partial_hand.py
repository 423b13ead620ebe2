from itertools import combinations

import pytest

from trickbit import Hand, Suit, TrickbitError, kozel
from trickbit.kozel._partial_hand import outlook


def verdict(cards, **policy):
    found = outlook(Hand(cards), Suit.CLUBS, kozel.Rules(redeal=kozel.Redeal(**policy)))
    return found.redeal, [(evidence.code, len(evidence.cards)) for evidence in found.findings]


def test_a_part_is_settled_exactly_when_all_its_whole_hands_agree(rng):
    seen = set()
    for _ in range(150):
        policy = kozel.Redeal(
            min_points=rng.choice([0, 13, 30]),
            suit_length=rng.choice([0, 3, 4, 5]),
            count_trump_suit=rng.random() < 0.5,
            top_trumps=True,
        )
        rules = kozel.Rules(ranks=rng.choice(["6TJQKA", "789TJQKA"]), redeal=policy)
        trump, missing = rng.choice(list(Suit)), rng.randrange(4)
        part = Hand(rng.sample(list(rules.deck), rules.hand_size - missing))
        wholes = [part | Hand(rest) for rest in combinations(rules.deck - part, missing)]
        verdicts = {bool(kozel.check_redeal(hand, trump, rules)) for hand in wholes}
        found = outlook(part, trump, rules)
        assert found.redeal == (verdicts.pop() if len(verdicts) == 1 else None)
        assert all(evidence.cards <= part for evidence in found.findings)
        if not missing:
            assert found.findings == kozel.explain(part, trump, rules)
        seen.add((found.redeal, bool(missing)))
    assert len(seen) == 5


def test_the_first_cards_may_settle_it():
    assert verdict("") == verdict("QC QS QH") == (None, [])
    assert verdict("QC QS QH QD") == (True, [("four_queens", 4)])
    assert verdict("7H 8H 9H KH AH") == (True, [("long_suit", 5)])
    assert verdict("7H 8H 9H 7S 8S 9S 7D") == (True, [("few_points", 7)])
    assert verdict("QC JS JH JD AS KH") == (False, [])
    assert verdict("AS AH", suit_length=0, four_queens=False) == (False, [])
    assert verdict("7H", suit_length=1) == (True, [("long_suit", 1)])


@pytest.mark.parametrize(
    ("cards", "cause"), [("2C", "not in this deck"), ("7C 8C 9C TC JC QC KC AC AS", "has 9")]
)
def test_cards_that_no_hand_holds_are_refused(cards, cause):
    with pytest.raises(TrickbitError, match=cause):
        verdict(cards)
