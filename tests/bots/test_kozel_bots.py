import _thread
import pickle
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from trickbit import Card, Hand, TrickbitError, bots, duel, kozel
from twins import any_game, any_position

NAMES = bots.names("kozel")
THINKERS = ("rules", "search", "solver")


def make(name, seed=1, work=1):
    return bots.make("kozel", name, seed=seed, count=work * (2 if name == "solver" else 50))


def views(n, played):
    bot, found = make("rules"), []
    for hands in kozel.batch.deal(n, seed=9):
        state = kozel.State(hands, screened=True)
        while len(state.history) < played and not state.is_over:
            state.play(bot.choose(state.view(state.turn)))
        found += [] if state.is_over else [state.view(state.turn)]
    return found


def margin(ours, theirs, deals):
    total = 0
    for hands in kozel.batch.deal(deals, seed=2):
        for team in (0, 1):
            state = kozel.State(hands, barred_teams=[1], screened=True)
            while not state.is_over:
                bot = ours if state.turn % 2 == team else theirs
                state.play(bot.choose(state.view(state.turn)))
            total += state.penalties[1 - team] - state.penalties[team]
    return total / (2 * deals)


@pytest.mark.slow
def test_each_bot_beats_the_one_below():
    assert margin(make("rules"), make("random"), 100) > 1.1
    assert margin(make("search"), make("rules"), 100) > 0.4


@pytest.mark.parametrize(
    "rules",
    [
        kozel.Rules(target=6),
        kozel.Rules.preset("tula").replace(target=6),
        kozel.Rules(ranks="6TJQKA", trump="leader", first_trump="jack", eggs="add", target=4),
        kozel.Rules(ranks="6789TJQKA", redeal_on_request=True, catch_penalty=100, target=4),
        kozel.Rules(redeal=kozel.Redeal(min_points=29), catch_penalty=0, target=1),
    ],
)
def test_the_bots_play_out_a_match(rules):
    match, players = kozel.Match(rules, seed=3), [make(name) for name in NAMES]
    while not match.is_over:
        match.play(players[match.turn].choose(match.view(match.turn)))
    assert max(match.penalties) >= rules.target


@pytest.mark.parametrize("name", NAMES)
def test_any_endgame_gets_a_legal_card(name, rng):
    for _ in range(40):
        size = rng.randrange(1, 6)
        deal, state = any_position(rng, any_game(rng), rng.randrange(4 * size), size)
        if not deal.is_over:
            assert str(make(name).choose(state.view(state.turn))) in deal.legal()


@pytest.mark.parametrize("name", THINKERS)
def test_the_queen_is_caught_and_not_given_away(name):
    catching = kozel.View("7C QS JD AS KH 8H TD 9D", seat=1, history="QC")
    assert make(name, work=8).choose(catching) == Card("7C")
    threatened = kozel.View("QC AC JD AS KH 8H TD 9D", seat=1, history="7C")
    assert make(name, work=8).choose(threatened) == Card("JD")


@pytest.mark.parametrize("name", ["search", "solver"])
def test_with_open_hands_the_search_finds_a_best_card(name, rng):
    tried = missed = 0
    while tried < 40:
        game = any_game(rng)
        state = any_position(rng, game, 4 * len(game.ranks) - 9)[1]
        if state.is_over:
            continue
        values = kozel.solve(state, objective="penalty", all_moves=True).moves
        if len(set(values.values())) > 1:
            given = {"trump": state.trump, "rules": state.rules, "barred_teams": state.barred_teams}
            spent = list(zip(state.players, state.history, strict=True))
            dealt = [h | [c for who, c in spent if who == s] for s, h in enumerate(state.hands)]
            opened = kozel.State(
                dealt, state.players[0], history=state.history, shown=state.rules.deck, **given
            )
            card = make(name, work=10).choose(opened.view(state.turn))
            tried, missed = tried + 1, missed + (values[card] < max(values.values()))
    # The tree search expects the others to play well, but not perfectly.
    assert missed <= (4 if name == "search" else 0)


def test_the_search_plays_to_the_score():
    match, bot, differ = kozel.Match(seed=4, start=kozel.Start(deal=2)), make("search", work=6), 0
    while match.number < 4:
        view = match.view(match.turn)
        card = bot.choose(replace(view, penalties=(10, 10)))
        differ += card != bot.choose(replace(view, penalties=(0, 0)))
        match.play(card)
    assert differ > 0


@pytest.mark.parametrize("name", THINKERS)
def test_a_long_suit_is_named_and_only_a_bad_hand_is_dealt_again(name):
    def answer(hand, **options):
        rest = list(kozel.Rules().deck - Hand(hand))
        hands = [hand, *(Hand(rest[i::3]) for i in range(3))]
        start = kozel.Start(deal=2, leader=0)
        match = kozel.Match(kozel.Rules(**options), deals=[hands], start=start)
        return bots.make("kozel", name, seed=1, count=400).choose(match.view(0))

    assert answer("AH TH KH 9H QS JD 8S 7D", trump="leader") == kozel.Choice.HEARTS
    assert answer("7S 8S 9S 7H 8H 7D 8D KD", redeal_on_request=True) == kozel.Choice.CLAIM
    assert answer("7C QC QS QH QD JC AS AH", redeal_on_request=True) == kozel.Choice.WAIVE


def test_the_random_bot_is_even():
    view = views(1, 0)[0]
    counts = Counter(make("random", seed).choose(view) for seed in range(1600))
    assert set(counts) == set(view.legal())
    assert all(150 < n < 250 for n in counts.values())


@pytest.fixture(scope="module")
def positions():
    asked = views(4, 4) + views(4, 17)
    return asked, {name: [make(name).choose(view) for view in asked] for name in NAMES}


@pytest.mark.parametrize("name", NAMES)
def test_a_count_gives_the_same_cards_on_any_path_thread_or_copy(name, positions, path):
    asked, wanted = positions
    before = random.getstate(), np.random.get_state()[1].tobytes()
    bot = pickle.loads(pickle.dumps(make(name)))
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(bot.choose, asked[::-1]))[::-1] == wanted[name]
    assert before == (random.getstate(), np.random.get_state()[1].tobytes())


@pytest.mark.parametrize("name", ["search", "solver"])
def test_no_time_at_all_still_gives_a_card(name):
    view = views(1, 0)[0]
    assert bots.make("kozel", name, think_ms=1e-320).choose(view) in view.legal()


def test_a_view_that_contradicts_its_screening_still_gives_a_card():
    rules = kozel.Rules(redeal=kozel.Redeal(min_points=20))
    view = kozel.View("AC AS AH AD TC TS TH TD", rules=rules, screened=True)
    assert make("search").choose(view) in view.legal()


def test_ctrl_c_ends_a_long_think():
    view = views(1, 0)[0]
    for think in (
        bots.make("kozel", "solver", count=10**9).choose,
        lambda v: bots.advise(v, count=10**12),
    ):
        threading.Timer(0.05, _thread.interrupt_main).start()
        with pytest.raises(KeyboardInterrupt):
            think(view)


@pytest.mark.parametrize("name", NAMES)
def test_a_bot_takes_only_the_view_of_the_seat_on_turn(name):
    state = kozel.State(kozel.batch.deal(1, seed=1)[0])
    assert isinstance(make(name), bots.Bot)
    with pytest.raises(TrickbitError, match="seat 0's turn"):
        make(name).choose(state.view(1))
    with pytest.raises(TrickbitError, match="over"):
        make(name).choose(kozel.State(["AS", "KS", "9S", "8S"], history="AS KS 9S 8S").view(0))
    for wrong in (state, None, duel.Match(seed=1).view(0)):
        with pytest.raises(TypeError, match="Kozel view"):
            make(name).choose(wrong)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"game": "chess"}, TrickbitError, "kozel, duel"),
        ({"game": None}, TypeError, "game"),
        ({"name": "serch"}, TrickbitError, "random, rules, search"),
        ({"name": []}, TypeError, "name"),
        ({"seed": -1}, TrickbitError, "seed"),
        ({"think_ms": 0}, TrickbitError, "think_ms"),
        ({"think_ms": float("nan")}, TrickbitError, "think_ms"),
        ({"think_ms": float("inf")}, TrickbitError, "think_ms"),
        ({"think_ms": "20"}, TypeError, "think_ms"),
        ({"count": 0}, TrickbitError, "count"),
        ({"count": 2.5}, TypeError, "count"),
    ],
)
def test_make_names_a_bad_argument(arguments, error, words):
    with pytest.raises(error, match=words):
        bots.make(**{"game": "kozel"} | arguments)


def test_make_takes_numpy_numbers():
    assert bots.make("kozel", seed=np.uint8(1), count=np.int64(50)) == make("search")
