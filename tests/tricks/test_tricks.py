import copy
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from model import tricks as model
from trickbit import Hand, IllegalMove, TimeLimitError, TrickbitError, envs, tricks

BELOTE = ["JS AH 7D", "9S TH 8D", "AS 7S AD", "8S 8H TD"]


def position(seed, cards):
    """An invented game after a few cards, as the model and the package hold it."""
    rng = random.Random(seed)
    game = model.invented(rng)
    seats = len(game.teams)
    dealt = rng.sample(sum(game.suits, game.trumps), cards // seats * seats)
    deal = model.Deal(game, tuple(tuple(dealt[s::seats]) for s in range(seats)), seed % seats)
    state = tricks.State(deal.hands, tricks.Rules(**vars(game)), deal.turn)
    for _ in range(rng.randrange(seats + 2)):
        card = rng.choice(deal.legal())
        deal = deal.after(card)
        state.play(card)
    return deal, state


def whole(rules, index=0, played=0):
    state = tricks.State(tricks.batch.deal(1, rules, seed=1, start=index)[0], rules)
    for _ in range(played):
        state.play(max(state.legal()))
    return state


def test_play_and_undo_follow_the_model():
    codes = set()
    for seed in range(150):
        deal, state = position(seed, 16)
        while deal.legal():
            assert state.legal() == Hand(deal.legal())
            assert state.turn == deal.turn
            for card in state.hands[state.turn] - state.legal():
                with pytest.raises(IllegalMove, match=f"cannot play {card}.*Legal") as refusal:
                    state.play(card)
                codes.add(refusal.value.code)
            before, card = state.copy(), random.Random(seed).choice(deal.legal())
            state.play(card)
            assert str(state.undo()) == card
            assert state == before
            assert state.key == before.key
            state.play(card)
            deal = deal.after(card)
        assert state.is_over
        assert state.points == (deal.points(0), deal.points(1))
        assert state.returns() == tuple(deal.points(team) for team in deal.game.teams)
    assert codes == {"must_follow", "must_trump", "must_overtrump"}


def test_the_solver_agrees_with_the_model():
    for seed in range(120):
        (deal, state), team = position(seed, 12 if seed % 3 else 9), seed % 2
        if len(deal.hands) == 2:
            deal, state = position(seed, 8)
        wanted = {card: deal.after(card).value(team) for card in deal.legal()}
        found = tricks.solve(state, team, all_moves=True)
        assert {str(card): value for card, value in found.moves.items()} == wanted
        assert next(iter(found.moves.items())) == (found.best, found.value)
        reached = tricks.batch.reaches([state, state], [found.value, found.value + 1], team)
        assert reached.tolist() == [True, False]
        assert tricks.reaches(state, found.value, team)
        rows = tricks.batch.solve([state], team=team, all_moves=True)
        assert (rows.value[0], rows.best[0]) == (found.value, int(found.best))
        assert {card: rows.moves[0, int(card)] for card in state.legal()} == found.moves
        for card in found.line:
            state.play(card)
        assert state.points[team] == found.value == tricks.solve(state, team).value


@pytest.mark.parametrize("teams", [(0, 1), (0, 1, 1), (0, 1, 0, 1)])
def test_the_greatest_value_fits(teams):
    rules = tricks.bridge("S")
    rules = rules.replace(teams=teams, points=dict.fromkeys(rules.deck, 255))
    rules = rules.replace(per_trick=255, last_trick=255, sweep=10_000)
    state = tricks.State([rules.trumps, *rules.suits][: len(teams)], rules, leader=1)
    most = 255 * (13 * len(teams) + 13 + 1) + 10_000
    assert set(tricks.solve(state, 0, all_moves=True).moves.values()) == {most}
    assert set(tricks.batch.playouts(state, 64, seed=1, team=0).tolist()) == {most}
    assert tricks.solve(state, 1).value == 0


def test_playouts_have_the_models_mean():
    for seed in range(30):
        deal, state = position(seed, 9)
        values = tricks.batch.playouts(state, 20_000, seed, team=0)
        assert abs(values.mean() - deal.mean(0)) <= 4.5 * values.std() / len(values) ** 0.5 + 1e-9


@pytest.mark.parametrize(
    ("rules", "cards", "total", "top"),
    [
        (tricks.belote("H"), 32, 162, "JH 9H AH TH KH"),
        (tricks.belote(None), 32, 130, ""),
        (tricks.bridge("spades"), 52, 13, "AS KS QS JS TS"),
        (tricks.euchre("D"), 24, 5, "JD JH AD KD QD"),
        (tricks.sueca("C"), 40, 120, "AC 7C KC JC QC"),
        (tricks.skat("D", 2), 32, 120, "JC JS JH JD AD"),
        (tricks.skat(None, 0), 32, 120, "JC JS JH JD"),
        (tricks.schafkopf("H", 3), 32, 120, "QC QS QH QD JC"),
        (tricks.schafkopf(None, 1), 32, 120, "JC JS JH JD"),
    ],
)
def test_the_ready_made_games(rules, cards, total, top):
    assert len(rules.deck) == cards
    assert " ".join(map(str, rules.trumps[:5])) == top
    assert (
        sum(rules.points.values()) + rules.per_trick * rules.hand_size + rules.last_trick == total
    )
    assert eval(repr(rules)) == rules == pickle.loads(pickle.dumps(rules)) == copy.deepcopy(rules)
    state = whole(rules, played=5)
    for value in (state, state.view(1), state.view(2, shown=rules.deck - state.hands[0])):
        assert eval(repr(value)) == value == pickle.loads(pickle.dumps(value))
        assert "seat 2" in str(value)
        assert value._repr_svg_().startswith("<svg")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"suits": ["AH KH", "KS QD"]}, r"KS is in both trumps and suits\[1\]"),
        ({"trumps": "AS AS"}, "trumps.*AS"),
        ({"suits": ["AH", "KH", "QH", "JH", "TH"]}, "suits may have at most 4"),
        ({"suits": ["AH", ""]}, r"suits\[1\] has no card"),
        ({"suits": "AH KH"}, "suits must be a sequence"),
        ({"suits": [Hand("AH KH")]}, "order"),
        ({"suits": [], "teams": (0, 1, 1)}, "too few"),
        ({"teams": (0, 0)}, "teams"),
        ({"teams": (0, 1, 2)}, r"teams\[2\]"),
        ({"teams": (0, 1, 0, 1, 0)}, "teams may have at most 4"),
        ({"points": {"2C": 1}}, "2C"),
        ({"points": {"AS": 1, "as": 2}}, "AS twice"),
        ({"points": {"AS": -1}}, "AS.*from 0 to 255"),
        ({"per_trick": 256}, "per_trick"),
        ({"sweep": 10_001}, "sweep"),
        ({"must_trump": 1}, "must_trump"),
        ({"must_undertrump": True}, "must_undertrump.*needs must_trump"),
        ({"partner_excuses": True}, "partner_excuses.*needs must_trump"),
        ({"swep": 1}, "sweep"),
    ],
)
def test_bad_rules_are_refused_by_name(changes, words):
    with pytest.raises((TrickbitError, TypeError), match=words):
        tricks.Rules(teams=(0, 1), trumps="AS KS", suits=["AH KH"]).replace(**changes)


def test_bad_positions_are_refused():
    belote, pair = tricks.belote("S"), tricks.bridge(None).replace(teams=(0, 1))
    cards = list(pair.deck)
    for call, words in [
        (lambda: tricks.State(["2S", "7S", "8S", "9S"], belote), "2S is not in this deck"),
        (lambda: tricks.State([cards[:14], cards[14:28]], pair), "up to 13 cards, not 14"),
        (lambda: tricks.State(BELOTE, "belote"), "tricks.Rules"),
        (lambda: tricks.State(BELOTE, belote, history="AH 9S"), "card 2 of the history"),
        (lambda: tricks.States([whole(belote), whole(pair)]), r"states\[1\] has 2 seats"),
        (lambda: tricks.States.deal([[4, 8, 16, 32]], belote), r"hands\[0\]"),
        (lambda: tricks.View("AS 7H", belote, leader=3, history="8H AS"), "card 2 .* follow"),
        (lambda: tricks.View("AS 7H", belote, history="AS 7S JS 8S 8H 9H 7H 9S"), "card 8"),
        (lambda: tricks.View("AS 7H", belote, out="AS"), "AS is both"),
        (lambda: tricks.View("AS", belote, shown={1: "7H 8H"}), "do not fit"),
        (lambda: tricks.batch.deal(1, belote, hand_size=9), "hand_size"),
        (lambda: belote.replace(hand_size=9), "hand_size"),
        (lambda: tricks.batch.solve(tricks.batch.deal(1, belote), belote), r"States\.deal"),
        (lambda: tricks.batch.playouts(whole(belote, played=32), 1), "team must be given"),
        (lambda: tricks.batch.sample(tricks.View.__new__(tricks.View), 1), "constructor"),
        (lambda: tricks.State.__new__(tricks.State).view(0), "constructor"),
    ]:
        with pytest.raises((TrickbitError, TypeError), match=words):
            call()


def test_a_pbn_deal_goes_to_its_seats():
    wanted = tricks.State(["AS TS", "KH 2C", "3D 2D", "AC KC"], tricks.bridge(None))
    for text in ("N:AT... .K..2 ..32. ...AK", '[Deal "w:...ak a10... .k..2 ..32."]'):
        assert tricks.State(text, wanted.rules) == wanted
    for text in ("N:A... K...", "N:A... - Q... J...", "AS"):
        with pytest.raises(TrickbitError, match="PBN deal of four"):
            tricks.State(text, wanted.rules)


def test_samples_put_any_card_in_the_skat_and_respect_the_play():
    state = whole(tricks.skat("H", 0), played=24)
    view = state.view(1)
    hands = tricks.batch.sample(view, 6000, seed=1, workers=2)
    assert np.array_equal(hands[5000:], tricks.batch.sample(view, 1000, seed=1, start=5000))
    times = Counter(map(tuple, hands.tolist()))
    assert tuple(hand.bits for hand in state.hands) in times
    assert max(times.values()) < 2 * min(times.values())
    for guess in tricks.States.from_view(view, np.array(list(times), np.uint64)):
        assert eval(repr(guess)).view(1) == view  # which replays the history
        assert np.array_equal(envs.observe(guess.view(1)), envs.observe(view))

    skat = state.rules.deck - Hand(state.history) - Hand([c for h in state.hands for c in h])
    known = tricks.batch.sample(state.view(0, shown=skat), 100, seed=1)
    assert len(skat) == 2
    assert not (known & np.uint64(skat.bits)).any()


def test_deals_are_even():
    deals = tricks.batch.deal(20_000, tricks.euchre("S"), seed=1)
    for card in tricks.euchre("S").deck:
        shares = (deals >> np.uint64(int(card)) & np.uint64(1)).mean(axis=0)
        assert np.abs(shares - 5 / 24).max() < 0.013


def test_an_array_acts_as_its_states_do():
    singles = [whole(tricks.skat("CSHD"[i % 4], i % 3), i, 9 + i) for i in range(20)]
    states = tricks.States(singles)
    assert list(states) == singles
    assert states.hands.shape == (20, 3)
    assert states.keys().tolist() == [state.key for state in singles]
    assert tricks.batch.solve(states, workers=2).tolist() == [
        tricks.solve(s).value for s in singles
    ]
    views = [state.view(state.turn) for state in singles]
    assert np.array_equal(envs.observe(states), envs.observe(views))
    seen = envs.decode(envs.observe(views[1]))
    assert (seen["held_own"], seen["legal"]) == (views[1].hand, views[1].legal())
    assert (seen["order"], seen["unseen"]) == (views[1].history, views[1].unseen)
    children, parents, cards = states.expand()
    for child, parent, card in zip(children, parents, cards, strict=True):
        assert int(child.undo()) == card
        assert child == singles[parent]


def test_threads_and_other_games_change_no_value():
    games = [tricks.belote("S"), tricks.euchre("H"), tricks.skat(None, 1), tricks.belote("H")]
    states = [whole(games[i % 4], i, 4) for i in range(24)]
    with ThreadPoolExecutor(4) as pool:
        values = [found.value for found in pool.map(tricks.solve, states)]
    assert tricks.batch.solve(states).tolist() == values


def test_a_long_solve_stops():
    rules = tricks.bridge(None)
    rules = rules.replace(points={card: int(card) % 13 for card in rules.deck})
    with pytest.raises(TimeLimitError):
        tricks.solve(whole(rules), time_limit=0.05)


def test_a_subclass_cannot_change_the_number_of_seats():
    class Misleading(tricks.View):
        rules = tricks.skat("S", 0)

    view = Misleading("AS 7H", tricks.belote("S"))
    guesses = tricks.batch.sample(view, 1000, seed=1)
    assert guesses.shape == (1000, 4)
    assert tricks.States.from_view(view, guesses).hands.tolist() == guesses.tolist()
    assert view.hand_sizes == (2, 2, 2, 2)
