import _thread
import math
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from model import cards, playouts
from trickbit import TimeLimitError, TrickbitError, duel, kozel
from twins import any_game, any_position

GAMES = pytest.mark.parametrize("game", [kozel, duel], ids=["kozel", "duel"])


def opening(game, seed=1):
    hands = game.batch.deal(1, seed=seed)[0]
    return game.State(hands, leader=0)


def played_on(rng, state, cards_played):
    for _ in range(cards_played):
        if not state.is_over:
            state.play(rng.choice(sorted(state.legal())))
    return state


def side(game, number):
    return {"team" if game is kozel else "player": number}


def mixed_states(rng, game, n):
    if game is kozel:
        return [any_position(rng, any_game(rng), rng.randrange(37))[1] for _ in range(n)]
    return [played_on(rng, opening(duel, seed), rng.randrange(55)) for seed in range(n)]


@pytest.mark.parametrize("objective", ["points", "penalty"])
@pytest.mark.slow
def test_kozel_values_have_the_exact_distribution(rng, objective):
    for _ in range(40):
        deal, state = any_position(rng, any_game(rng), rng.randrange(6), size=3)
        if objective == "points" and not deal.is_over:
            deal = replace(deal, game=replace(deal.game, catch_penalty=0))
        team = rng.randrange(2)
        values = kozel.batch.playouts(state, 20_000, rng.getrandbits(64), objective, team)
        assert playouts.fits(values.tolist(), playouts.kozel_chances(deal, objective, team)), state


def test_duel_values_have_the_exact_distribution(rng):
    for _ in range(30):
        size = rng.randrange(1, 5)
        dealt = rng.sample(cards.ALL + cards.JOKERS * 5, 40)
        dealt = list(dict.fromkeys(dealt))[: 2 * size]
        hands, leader = [dealt[:size], dealt[size:]], rng.randrange(2)
        lead = rng.choice([None, hands[leader][0]])
        state = duel.State(hands, leader, history=[lead] if lead else [])
        values = duel.batch.playouts(state, 20_000, rng.getrandbits(64), player=leader)
        chances = playouts.duel_chances(hands[leader], hands[1 - leader], lead)
        assert playouts.fits(values.tolist(), chances), state


@GAMES
def test_whole_deals_agree_with_play_in_python(rng, game):
    rules = {"rules": kozel.Rules(catch_penalty=0)} if game is kozel else {}
    state = game.State(game.batch.deal(1, seed=3)[0], leader=0, **rules)
    ends = np.array([played_on(rng, state.copy(), 54).points for _ in range(1500)])
    slow = ends[:, 0] if game is kozel else ends[:, 0] - ends[:, 1]
    fast = game.batch.playouts(state, 200_000, seed=1)
    assert abs(fast.mean() - slow.mean()) < 5 * slow.std() / len(slow) ** 0.5
    assert fast.std() == pytest.approx(slow.std(), rel=0.1)


@GAMES
def test_neighbouring_playouts_are_unrelated(game):
    values = game.batch.playouts(opening(game), 2**19, seed=0).astype(float)
    scaled = (values - values.mean()) / values.std()
    for gap in (1, 2, 4, 8, 16, 32, 63, 64, 128):
        assert abs(np.mean(scaled[gap:] * scaled[:-gap])) < 5 / len(values) ** 0.5


def test_a_forced_lead_and_a_catch():
    state = kozel.State(["QC AS", "7C JS", "8S 9S", "TS KS"], first_lead="QC")
    values = kozel.batch.playouts(state, 10_000, seed=1, objective="penalty")
    # Only JS and TS on the queen save her team, with 15 points each.
    assert playouts.fits(values.tolist(), {-4: 0.75, 0: 0.25})
    state.play("QC")
    state.play("7C")
    assert kozel.batch.playouts(state, 2, objective="penalty", team=1).tolist() == [4, 4]
    assert kozel.batch.playouts(state, 2, team=1).tolist() == [0, 0]


def test_duel_margins_pass_a_byte():
    low, high = " ".join(r + s for r in "234567" for s in "CS"), "9TJQKA"
    state = duel.State([low, " ".join(r + s for r in high for s in "CS")], leader=0)
    assert duel.batch.playouts(state, 1000, seed=1).min() < -100
    hands = [[r + s for r in ranks for s in "CSHD"] for ranks in ("234567", high)]
    state = duel.State(hands, leader=0)
    for pair in zip(*hands[:2], strict=True):
        for card in pair[:: 1 - 2 * state.turn]:
            state.play(card)
    assert duel.batch.playouts(state, 1, player=0)[0] == state.points[0] - state.points[1] < -128


def test_the_streams_are_pinned(path):
    found = [game.batch.playouts(opening(game), 1000, seed=2**64 - 7) for game in (kozel, duel)]
    assert [values.dtype for values in found] == [np.int8, np.int16]
    assert [zlib.crc32(values.astype("<i2")) for values in found] == [699880516, 425239185]


@GAMES
def test_a_value_depends_on_its_start_seed_and_index_alone(rng, path, game):
    states, each, asked = mixed_states(rng, game, 40), 7, side(game, 1)
    together = game.batch.playouts(states, each, seed=5, **asked)
    for i, state in enumerate(states):
        alone = game.batch.playouts(state, (i + 1) * each, seed=5, **asked)
        assert together[i].tolist() == alone[-each:].tolist()
    nested = game.batch.playouts([states[:20], states[20:]], each, seed=5, **asked)
    assert np.array_equal(nested, together.reshape(2, 20, each))


@pytest.mark.parametrize("objective", ["points", "penalty"])
def test_a_game_alone_in_its_group_has_the_same_value(rng, path, objective):
    for state in mixed_states(rng, kozel, 200):
        asked = {"seed": 5, "objective": objective, "team": None if not state.is_over else 1}
        many = kozel.batch.playouts(state, 128, **asked).tolist()
        for n in (1, 64, 65):
            assert kozel.batch.playouts(state, n, **asked).tolist() == many[:n]


@GAMES
def test_workers_and_threads_change_nothing(rng, game):
    states, asked = mixed_states(rng, game, 9), side(game, 0)

    def run(workers):
        return game.batch.playouts(states, 10_001, seed=np.uint8(9), workers=workers, **asked)

    with ThreadPoolExecutor(3) as pool:
        assert all(np.array_equal(values, run(1)) for values in pool.map(run, [2, 5, -1]))


@GAMES
def test_seeds_and_sides(game):
    state = opening(game)
    state.play(min(state.legal()))
    own, other = (game.batch.playouts(state, 100, seed=1, **side(game, i)) for i in (1, 0))
    assert np.array_equal(own, game.batch.playouts(state, np.int64(100), seed=1))
    assert set(own + other) == {120 if game is kozel else 0}
    assert not np.array_equal(own, game.batch.playouts(state, 100, seed=2))
    assert not np.array_equal(game.batch.playouts(state, 100), game.batch.playouts(state, 100))
    assert game.batch.playouts(state, 0).shape == (0,)
    assert game.batch.playouts([], 3).shape == (0, 3)


@GAMES
def test_an_array_of_hands_equals_a_list_of_states(path, game):
    hands = game.batch.deal(60, seed=2)
    wanted = game.batch.playouts([game.State(row, leader=0) for row in hands], 3, seed=1)
    for given in (hands, np.asfortranarray(hands), hands.reshape(5, 12, -1)):
        found = game.batch.playouts(opening(game), 3, seed=1, hands=given)
        assert np.array_equal(found, wanted.reshape(*given.shape[:-1], 3))


def test_a_view_takes_hands_that_agree_with_it(rng):
    state = played_on(rng, opening(kozel), 14)
    view, hands = state.view(1), np.array([[hand.bits for hand in state.hands]], np.uint64)
    found = kozel.batch.playouts(view, 50, seed=1, hands=hands)
    assert np.array_equal(found[0], kozel.batch.playouts(state, 50, seed=1))
    with pytest.raises(TrickbitError, match=r"hands\[1\]: the hands do not agree"):
        kozel.batch.playouts(view, 5, hands=np.vstack([hands, hands[:, ::-1]]))
    with pytest.raises(TypeError, match="hides three hands"):
        kozel.batch.playouts(view, 5)


@GAMES
@pytest.mark.parametrize("workers", [1, 3])
def test_the_first_bad_row_is_named(game, workers):
    state, hands = opening(game), game.batch.deal(40_000, seed=1)
    hands[[20_000, 39_000], 1] = hands[[20_000, 39_000], 0]
    with pytest.raises(TrickbitError, match=r"hands\[20000\]: seat 1 .* in two hands"):
        game.batch.playouts(state, 1, hands=hands, workers=workers)
    for word, fault in ((0, "holds .* not 0"), (2**64 - 1, "hands")):
        hands[7, 0] = word
        with pytest.raises(TrickbitError, match=rf"(?=hands\[7\]).*{fault}"):
            game.batch.playouts(state, 1, hands=hands, workers=workers)


def test_other_hands_keep_the_forced_lead():
    state = kozel.State(["AD", "7S", "8S", "9S"], first_lead="AD")
    with pytest.raises(TrickbitError, match="must lead AD"):
        kozel.batch.playouts(state, 1, hands=[["7S", "AD", "8S", "9S"]])
    with pytest.raises(TrickbitError, match="TS, which is not in play"):
        kozel.batch.playouts(state, 1, hands=[["AD", "TS", "8S", "9S"]])


@GAMES
def test_bad_input(rng, game):
    state, stranger = opening(game), opening(duel if game is kozel else kozel)
    over = played_on(rng, state.copy(), 54)
    for call, error, message in [
        (lambda: game.batch.playouts(state, -1), TrickbitError, "n must be"),
        (lambda: game.batch.playouts(state, 1.0), TypeError, "n must be"),
        (lambda: game.batch.playouts(state, 2**55), TrickbitError, "GiB"),
        (lambda: game.batch.playouts(state, 1, seed=-1), TrickbitError, "seed"),
        (lambda: game.batch.playouts(state, 1, **side(game, 2)), TrickbitError, "from 0 to 1"),
        (lambda: game.batch.playouts(state, 1, hands=[1, 2, 3]), TrickbitError, "hands"),
        (lambda: game.batch.playouts([state], 1, hands=state.hands), TypeError, "not list"),
        (lambda: game.batch.playouts([state, over], 1), TrickbitError, r"state\[1\] is over"),
        (lambda: game.batch.playouts([state, stranger], 1), TypeError, r"state\[1\] must be"),
        (lambda: game.batch.playouts([[state], state], 1), TypeError, r"state\[0\] must be"),
        (lambda: game.batch.playouts(None, 1), TypeError, "not NoneType"),
        (lambda: kozel.batch.playouts(state, 1, objective="tricks"), TrickbitError, "objective"),
        (lambda: game.perft(stranger, 1), TypeError, "must be a"),
        (lambda: game.perft(state, -1), TrickbitError, "depth"),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_kozel_perft_agrees_with_the_model(rng):
    for _ in range(25):
        deal, state = any_position(rng, any_game(rng), rng.randrange(14, 36))
        depth = rng.randrange(6)
        assert kozel.perft(state, depth) == playouts.kozel_lines(deal, depth)
    deal, state = any_position(rng, any_game(rng), size=3)
    assert kozel.perft(state, 2**60, workers=2) == playouts.kozel_lines(deal, 12)


def test_perft_is_pinned():
    assert [kozel.perft(opening(kozel), 12, workers=workers) for workers in (1, 3)] == [2540134] * 2


def test_duel_perft_is_a_falling_product():
    for depth in range(6):
        wanted = math.perm(27, (depth + 1) // 2) * math.perm(27, depth // 2)
        assert duel.perft(opening(duel), np.uint8(depth)) == wanted
    state = duel.State(["2C 3C 4C 5C 6C", "2H 3H 4H 5H BJ"], leader=1, history="BJ")
    assert duel.perft(state, 99, workers=2) == 120 * 24


@GAMES
@pytest.mark.slow
def test_long_calls_stop(game):
    state = opening(game)
    before = game.batch.playouts(state, 64, seed=1)
    for call in (
        lambda **more: game.perft(state, 54, workers=2, **more),
        lambda **more: game.batch.playouts(state, 2**30, **more),
    ):
        with pytest.raises(TimeLimitError):
            call(time_limit=0.02)
        threading.Timer(0.1, _thread.interrupt_main).start()
        with pytest.raises(KeyboardInterrupt):
            call()
    assert np.array_equal(game.batch.playouts(state, 64, seed=1), before)
