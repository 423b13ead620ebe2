import _thread
import threading
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from model.kozel import Deal, Game, Policy
from trickbit import Hand, TimeLimitError, TrickbitError, kozel
from twins import any_game, any_policy, options

HARSH = Policy(min_points=30, suit_length=0)


def splits(cards, sizes):
    if not sizes:
        yield ()
        return
    for part in map(frozenset, combinations(sorted(cards), sizes[0])):
        for rest in splits(cards - part, sizes[1:]):
            yield (part, *rest)


def endgame(rng, game, policy, left):
    """A view with `left` cards in play, and every deal that agrees with it, by replaying each."""
    while any(policy.deal_reasons(game, hands := game.shuffle(rng))):
        pass
    leader, barred, seat = rng.randrange(4), rng.choice([(), (0,), (0, 1)]), rng.randrange(4)
    shown = set(rng.sample(sorted(hands[leader]), rng.choice([0, 0, 3])))
    given = {"barred_teams": barred, "screened": True, "shown": shown, **options(game, policy)}
    deal, state, moves = Deal(game, hands, leader, barred), kozel.State(hands, leader, **given), []
    while sum(map(len, deal.hands)) > left and not deal.is_over:
        moves.append((deal.turn, card := rng.choice(sorted(deal.legal()))))
        deal = deal.play(card)
        state.play(card)
    if deal.caught_team is not None:
        return endgame(rng, game, policy, left)

    def agrees(now):
        dealt = tuple(now[s] | {card for who, card in moves if who == s} for s in range(4))
        replay = Deal(game, dealt, leader, barred)
        for _, card in moves:
            if card not in replay.legal():
                return False
            replay = replay.play(card)
        return shown <= dealt[leader] and not any(policy.deal_reasons(game, dealt))

    others = [hand for s, hand in enumerate(deal.hands) if s != seat]
    guesses = splits(frozenset().union(*others), list(map(len, others)))
    deals = ((*guess[:seat], deal.hands[seat], *guess[seat:]) for guess in guesses)
    return state.view(seat), {tuple(Hand(h).bits for h in now) for now in deals if agrees(now)}


def assert_even(view, possible, seed):
    drawn = Counter(map(tuple, kozel.batch.sample(view, 80 * len(possible), seed).tolist()))
    assert set(drawn) == possible
    # Chi-squared, within five standard deviations and a little more for few degrees of freedom.
    freedom = len(possible) - 1
    assert sum((n - 80) ** 2 / 80 for n in drawn.values()) <= freedom + 5 * (2 * freedom) ** 0.5 + 5


@pytest.mark.slow
def test_every_deal_that_agrees_is_drawn_evenly_and_no_other(rng):
    sizes = []
    for seed in range(20):
        policy = any_policy(rng) if seed % 2 else Policy()
        view, possible = endgame(rng, any_game(rng), policy, rng.randrange(6, 10))
        assert_even(view, possible, seed)
        sizes.append(len(possible))
    assert max(sizes) > 30


@pytest.mark.slow
def test_a_harsh_policy_is_drawn_evenly_too(rng):
    for seed in range(3):
        assert_even(*endgame(rng, Game("6TJQKA", catch_penalty=0), HARSH, 10), seed)


def test_a_view_in_which_few_deals_stand_is_sampled_without_waiting():
    rules = options(Game(), HARSH)["rules"]
    hands = kozel.batch.deal(1, seed=1, rules=rules)[0]
    view = kozel.State(hands, rules=rules, screened=True).view(0)
    drawn = kozel.batch.sample(view, 3000, seed=1)
    assert not kozel.batch.check_redeal(drawn, rules=rules).any()
    assert len(np.unique(drawn, axis=0)) > 2990


@pytest.mark.parametrize("played", [0, 5, 12])
def test_early_in_a_deal_the_cards_lie_as_plain_rejection_says(rng, played):
    state = kozel.State(kozel.batch.deal(1, seed=played)[0], screened=True)
    while len(state.history) < played:
        state.play(rng.choice(list(state.legal() - Hand("QC")) or list(state.legal())))
    view, tries = state.view(1), 120_000
    moves = list(zip(view.players, view.history, strict=True))
    seats = [s for s in (0, 2, 3) for _ in range(view.hand_sizes[s])]
    owners = np.random.default_rng(1).permuted(np.tile(seats, (tries, 1)), axis=1)
    bits = np.array([1 << int(card) for card in view.unseen], np.uint64)
    kept = np.ones(tries, bool)
    for seat in (0, 2, 3):
        held = ((owners == seat) * bits).sum(axis=1, dtype=np.uint64)
        spent = np.uint64(Hand([card for who, card in moves if who == seat]).bits)
        kept &= held & ~np.uint64(view.candidates[seat].bits) == 0
        kept &= kozel.batch.check_redeal(held | spent) == 0
    drawn = kozel.batch.sample(view, tries, seed=1)
    for seat in (0, 2, 3):
        ours = (drawn[:, seat, None] & bits != 0).mean(axis=0)
        assert ours == pytest.approx((owners[kept] == seat).mean(axis=0), abs=3 / kept.sum() ** 0.5)


def test_the_check_counts_only_where_the_view_is_screened():
    hands = kozel.batch.deal(1, seed=3)[0]
    for screened in (True, False):
        drawn = kozel.batch.sample(kozel.State(hands, screened=screened).view(0), 500, seed=1)
        assert kozel.batch.check_redeal(drawn).any() != screened


@pytest.mark.parametrize("history", [0, 14])
def test_a_row_depends_on_the_seed_and_its_index_alone(history):
    state = kozel.State(kozel.batch.deal(1, seed=1)[0], screened=True)
    for _ in range(history):
        state.play(next(iter(state.legal())))
    view = state.view(2)
    rows = kozel.batch.sample(view, 10_001, seed=5)
    assert rows.dtype == np.uint64
    assert np.array_equal(kozel.batch.sample(view, np.int64(10_001), np.uint8(5), workers=3), rows)
    assert np.array_equal(kozel.batch.sample(view, 5000, 5, start=4007), rows[4007:9007])
    assert np.array_equal(kozel.batch.sample(view, 2, 5, start=7), rows[7:9])
    assert not np.array_equal(kozel.batch.sample(view, 20, seed=6), rows[:20])
    assert kozel.batch.sample(view, 0).shape == (0, 4)
    view.with_hands(kozel.batch.sample(view, 3, start=2**64 - 3)[-1])


def test_a_finished_deal_has_empty_hands():
    state = kozel.State(["AS", "KS", "9S", "8S"], history="AS KS 9S 8S")
    assert not kozel.batch.sample(state.view(0), 20).any()


def test_a_view_that_contradicts_its_screening_is_refused():
    # This hand holds so many points that the other three cannot have 20 each.
    rules = kozel.Rules(redeal=kozel.Redeal(min_points=20))
    view = kozel.View("AC AS AH AD TC TS TH TD", rules=rules, screened=True)
    with pytest.raises(TrickbitError, match="no deal agrees"):
        kozel.batch.sample(view, 1)


def test_bad_input_is_named():
    match = kozel.Match(seed=1)
    with pytest.raises(TypeError, match=r"\.deal"):
        kozel.batch.sample(match.view(0), 1)
    with pytest.raises(TypeError, match="not State"):
        kozel.batch.sample(match.state, 1)
    with pytest.raises(TrickbitError, match="n must be"):
        kozel.batch.sample(match.view(0).deal, -1)
    with pytest.raises(TrickbitError, match="GiB"):
        kozel.batch.sample(match.view(0).deal, 2**50)


def test_a_time_limit_and_ctrl_c_end_it():
    view = kozel.Match(seed=1).view(0).deal
    with pytest.raises(TimeLimitError):
        kozel.batch.sample(view, 1_000_000, time_limit=1e-6)

    def sample_until_interrupted():
        threading.Timer(0.01, _thread.interrupt_main).start()
        while True:
            kozel.batch.sample(view, 3_000_000)

    with pytest.raises(KeyboardInterrupt):
        sample_until_interrupted()
    assert len(kozel.batch.sample(view, 1)) == 1
