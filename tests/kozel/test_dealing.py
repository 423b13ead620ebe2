import math
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from model.cards import index, names, word
from model.kozel import DECKS, Game, Policy
from trickbit import TimeLimitError, TrickbitError, arrays, kozel
from trickbit._core import job
from twins import any_game, any_policy, options

NO_POLICY = Policy(0, False, 0)


def test_deals_are_whole_stand_and_do_not_depend_on_the_path(rng, path):
    for _ in range(20):
        game, policy = any_game(rng), any_policy(rng)
        given = options(game, policy) | {"seed": rng.getrandbits(64), "start": 2**32 - 50}
        dealt = kozel.batch.deal(2100 + rng.randrange(64), **given)
        for deal in arrays.to_hands(dealt[:20]):
            hands = list(map(names, deal))
            assert set().union(*hands) == set(game.deck)
            assert set(map(len, hands)) == {len(game.ranks)}
            assert not any(policy.deal_reasons(game, hands))
        job.cap_path("scalar")
        assert np.array_equal(dealt, kozel.batch.deal(len(dealt), **given))
        job.cap_path(path)


def test_a_deal_depends_on_the_seed_and_its_index_alone():
    dealt = kozel.batch.deal(140_001, seed=7)
    assert np.array_equal(kozel.batch.deal(140_000, np.int64(7), 1, workers=3), dealt[1:])
    assert len(np.unique(dealt, axis=0)) == len(dealt)
    for other in (6, 7 + 2**32, None):
        assert not np.array_equal(kozel.batch.deal(5, seed=other), dealt[:5])
    assert kozel.batch.deal(1, seed=7, start=2**64 - 1).shape == (1, 4)
    assert kozel.batch.deal(0).shape == (0, 4)


@pytest.mark.parametrize("ranks", DECKS)
@pytest.mark.slow
def test_any_two_cards_fall_as_in_a_fair_shuffle(ranks):
    game, n, size = Game(ranks), 100_000, len(ranks)
    dealt = kozel.batch.deal(n, seed=3, **options(game, NO_POLICY))
    held = arrays.to_planes(dealt).reshape(n, 4, 64)[..., [index(card) for card in game.deck]]
    held = held.reshape(n, -1).astype(np.float32)
    same_seat = np.kron(np.eye(4), np.ones((4 * size, 4 * size)))
    same_card = np.kron(np.ones((4, 4)), np.eye(4 * size))
    chance = np.where(same_card, same_seat, (size - same_seat) / (4 * size - 1)) / 4
    assert (abs(held.T @ held - n * chance) <= 5.5 * np.sqrt(n * chance * (1 - chance))).all()


@pytest.mark.slow
def test_the_odds_of_a_hand_equal_a_full_count():
    game, policy = Game("6TJQKA", "H"), Policy(17, True, 3, False, True)
    refused = sum(bool(policy.reasons(game, hand)) for hand in combinations(game.deck, 6))
    assert kozel.redeal_odds(**options(game, policy)).hand == Fraction(refused, math.comb(24, 6))


@pytest.mark.parametrize("ranks", DECKS)
def test_the_odds_of_the_queens_equal_their_formulas(ranks):
    size = len(ranks)
    policy = Policy(0, True, 0, top_trumps=True, team_queens=True)
    odds = kozel.redeal_odds(**options(Game(ranks), policy))

    def all_within(cards, places):
        return Fraction(math.comb(places, cards), math.comb(4 * size, cards))

    assert odds.by_reason[kozel.Reason.FOUR_QUEENS].deal == 4 * all_within(4, size)
    assert odds.by_reason[kozel.Reason.TOP_TRUMPS].hand == all_within(4, size)
    assert odds.by_reason[kozel.Reason.TEAM_QUEENS] == kozel.Odds(0, 2 * all_within(4, 2 * size))
    assert odds.hand == 2 * all_within(4, size) - all_within(5, size)


@pytest.mark.slow
def test_the_odds_of_a_deal_equal_a_full_count():
    """A deal is two halves of the deck, and each half is split between two partners."""
    game, policy = Game("6TJQKA", "S"), Policy(21, True, 3, False, True, True)
    stands = np.zeros(2**24, bool)
    for hand in combinations(range(24), 6):
        stands[sum(1 << i for i in hand)] = not policy.reasons(game, [game.deck[i] for i in hand])
    # Subset convolution by the zeta and Möbius transforms: ways[half] counts its standing splits.
    ways = stands.astype(np.uint32)
    for sign in (np.add, np.subtract):
        for i in range(24):
            pairs = ways.reshape(-1, 2, 1 << i)
            sign(pairs[:, 1], pairs[:, 0], out=pairs[:, 1])
        ways = ways * ways if sign is np.add else ways
    sizes = np.zeros(1, np.uint8)
    for _ in range(24):
        sizes = np.concatenate([sizes, sizes + 1])
    halves = np.flatnonzero(sizes == 12)
    queens = sum(1 << i for i, card in enumerate(game.deck) if card[0] == "Q")
    halves = halves[(halves & queens != 0) & (halves & queens != queens)]
    standing = int(ways[halves].astype(np.int64) @ ways[2**24 - 1 - halves])
    total = math.factorial(24) // math.factorial(6) ** 4
    assert kozel.redeal_odds(**options(game, policy)).deal == 1 - Fraction(standing, total)


def test_no_policy_has_no_odds():
    assert kozel.redeal_odds(rules=kozel.Rules(redeal=None)) == kozel.Odds(0, 0)


@pytest.mark.parametrize("policy", [Policy(31), Policy(120), Policy(suit_length=2)])
def test_an_impossible_policy_is_refused(policy):
    assert kozel.redeal_odds(**options(Game(), policy)).deal == 1
    with pytest.raises(TrickbitError, match="no deal can satisfy"):
        kozel.batch.deal(1, **options(Game(), policy))


def test_a_strict_policy_is_dealt_and_can_be_stopped(path):
    given = options(Game(), Policy(30))
    (deal,) = arrays.to_hands(kozel.batch.deal(1, seed=1, **given))
    assert [kozel.points(hand) for hand in deal] == [30] * 4
    assert sum(hand.bits for hand in deal) == word(Game().deck)
    with pytest.raises(TimeLimitError):
        kozel.batch.deal(1_000_000, time_limit=0.01, **given)


@pytest.mark.parametrize(
    "bad",
    [
        {"n": -1},
        {"n": 2**50},
        {"n": 2.0},
        {"seed": -1},
        {"seed": "1"},
        {"start": 2**64 - 1},
        {"workers": 0},
        {"workers": True},
        {"time_limit": float("nan")},
        {"trump": "X"},
        {"rules": "tula"},
    ],
)
def test_bad_arguments(bad):
    with pytest.raises((TrickbitError, TypeError)):
        kozel.batch.deal(**{"n": 2} | bad)
