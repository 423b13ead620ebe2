"""An array of states does what its states would do one at a time."""

import copy
import pickle
import random
import sys

import numpy as np
import pytest

from trickbit import Card, IllegalMove, MemoryLimitError, TrickbitError, duel, kozel, tricks

RULES = [None, kozel.Rules.preset("tula"), kozel.Rules(ranks="6789TJQKA", catch_penalty=0)]


def played_on(state, cards, rng):
    while len(state.history) < cards and not state.is_over:
        state.play(rng.choice(list(state.legal())))
    return state


def kozel_state(rng):
    given = {"trump": rng.choice("CSHD"), "rules": rng.choice(RULES)}
    (hands,) = kozel.batch.deal(1, seed=rng.getrandbits(32), **given)
    plain = kozel.State(hands, **given)
    leader = rng.randrange(4)
    state = kozel.State(
        hands,
        leader,
        barred_teams=rng.choice([(), (0,), (0, 1)]),
        first_lead=rng.choice([None, min(plain.hands[leader])]),
        screened=rng.random() < 0.5,
        shown=[max(plain.hands[1])],
        **given,
    )
    return played_on(state, rng.randrange(12, 37), rng)


def duel_state(rng):
    (hands,) = duel.batch.deal(1, seed=rng.getrandbits(32))
    return played_on(duel.State(hands), rng.randrange(40, 55), rng)


GAMES = {kozel: kozel_state, duel: duel_state}


@pytest.fixture(params=GAMES, ids=["kozel", "duel"])
def game(request):
    return request.param


@pytest.fixture
def singles(game, rng):
    return [GAMES[game](rng) for _ in range(60)]


def assert_same(states, singles):
    assert list(states) == singles
    assert states.turn.tolist() == [state.turn for state in singles]
    assert states.is_over.tolist() == [state.is_over for state in singles]
    assert states.hands.tolist() == [[hand.bits for hand in state.hands] for state in singles]
    assert states.points.tolist() == [list(state.points) for state in singles]
    assert states.keys().tolist() == [state.key for state in singles]
    assert states.legal().tolist() == [state.legal().bits for state in singles]
    assert states.returns().tolist() == [list(state.returns()) for state in singles]


def strided_bytes(cards):
    return np.array(cards, np.uint8).repeat(2)[::2]


@pytest.mark.parametrize("form", [list, np.array, strided_bytes])
def test_play_to_the_end(game, singles, rng, form):
    states = game.States(singles)
    while not states.is_over.all():
        cards = [int(rng.choice([0, *state.legal()])) for state in singles]
        states.play(form(cards))
        for state, card in zip(singles, cards, strict=True):
            if card:
                state.play(card)
        assert_same(states, singles)


def test_expand_gives_every_legal_card_in_order(game, singles):
    children, parents, cards = game.States(singles).expand()
    moves = [(i, card) for i, state in enumerate(singles) for card in state.legal()]
    assert list(zip(parents.tolist(), map(Card, cards), strict=True)) == moves
    wanted = [singles[i].copy() for i, _ in moves]
    for state, (_, card) in zip(wanted, moves, strict=True):
        state.play(card)
    assert_same(children, wanted)


INDICES = [
    slice(None, None, -3),
    slice(5, 5),
    ...,
    [],
    [7, 7, -1],
    np.array([3, 59], np.uint8),
    np.arange(60)[::-7],
    np.arange(60) % 3 == 0,
    [True, False] * 30,
    (np.array([1, 2]),),
]


@pytest.mark.parametrize("index", INDICES, ids=str)
def test_indices_are_numpy_s(game, singles, rng, index):
    states = game.States(singles)
    places = np.arange(60)[index].tolist()
    assert list(states[index]) == [singles[i] for i in places]
    others = [GAMES[game](rng) for _ in places]
    states[index] = game.States(others)
    for place, other in zip(places, others, strict=True):
        singles[place] = other
    assert_same(states, singles)


def test_one_state_goes_to_many_places_and_an_array_into_itself(game, singles):
    states = game.States(singles)
    states[::-1] = states
    assert list(states) == singles[::-1]
    states[:30] = singles[0]
    states[np.int64(-1)] = singles[1]
    assert list(states) == [singles[0]] * 30 + singles[29:0:-1] + [singles[1]]


def test_an_array_lets_go_of_the_rules_of_the_states_that_it_has_lost(rng):
    def state_of(rules):
        return tricks.State(["AH", "KH", "TH", "7H"], rules)

    first = tricks.belote("C")
    references = sys.getrefcount(first)
    states = tricks.States([state_of(first)] * 5)
    singles = [state_of(tricks.belote("C"))] * 5
    for _ in range(100):
        index = rng.randrange(5)
        states[index] = singles[index] = state_of(tricks.belote(rng.choice("CSHD")))
        assert list(states) == singles
    assert sys.getrefcount(first) == references


@pytest.mark.parametrize(
    "index",
    [60, -61, 10**30, [0, 60], np.array([2**64 - 1]), [True], 1.0, "0", None, [[0]], (0, 0)],
)
def test_a_bad_index_changes_nothing(game, singles, index):
    states = game.States(singles)
    with pytest.raises(IndexError):
        states[index]
    with pytest.raises(IndexError):
        states[index] = singles[0]
    assert list(states) == singles


def test_copies_are_independent(game, singles):
    states = game.States(singles)
    twins = [states.copy(), copy.copy(states), copy.deepcopy(states), game.States(states)]
    for twin in [*twins, pickle.loads(pickle.dumps(states))]:
        assert list(twin) == singles
        twin.play([min(state.legal(), default=0) for state in singles])
    states[0].undo()
    assert list(states) == singles


def test_bad_cards_name_their_index_and_change_nothing(game, singles):
    singles = [state for state in singles if not state.is_over][:20]
    states = game.States(singles)
    good = [int(min(state.legal())) for state in singles[:19]]
    with pytest.raises(IllegalMove, match=r"states\[19\]: seat . cannot play") as raised:
        states.play([*good, singles[19].history[0]])
    assert raised.value.code == "not_held"
    for cards, error, words in [
        (np.array([*good, 200], np.uint8), TrickbitError, r"states\[19\]"),
        (np.array([*good, 256 + good[0]]), TrickbitError, r"cards\[19\]"),
        ([*good, "XX"], TrickbitError, r"cards\[19\]"),
        (good, TrickbitError, r"shape \[20\]"),
        (np.zeros(20), TypeError, "integers"),
        (np.ma.zeros(20, np.uint8), TypeError, "masked"),
    ]:
        with pytest.raises(error, match=words):
            states.play(cards)
    assert list(states) == singles


def test_only_the_game_s_states_go_in(game, singles, rng):
    foreign = GAMES[duel if game is kozel else kozel](rng)
    states = game.States(singles)
    for wrong in (foreign, singles[0].view(0), None):
        with pytest.raises(TypeError, match=r"states\[1\] must be"):
            game.States([singles[0], wrong])
        with pytest.raises(TypeError, match="must be"):
            states[0] = wrong
    with pytest.raises(TrickbitError, match="2 states cannot go to 3 places"):
        states[:3] = states[:2]
    states.__init__([])
    assert list(states) == singles


def test_an_empty_array_has_empty_results(game):
    states = game.States([])
    assert_same(states, [])
    assert len(states.expand().children) == states.nbytes == 0
    assert game.batch.solve(states).shape == (0,)
    assert game.batch.playouts(states, 3).shape == (0, 3)


@pytest.mark.parametrize(
    ("game", "options", "size"),
    [(kozel, {}, 260), (duel, {}, 124), (tricks, {"rules": tricks.belote("S")}, 604)],
)
def test_the_bytes_of_a_state_are_as_the_manual_says(game, options, size):
    hands = game.batch.deal(10, seed=1, **options)
    assert game.States.deal(hands, **options).nbytes == 10 * size


@pytest.mark.parametrize("dtype", [np.uint64, np.int64])
def test_deal_takes_the_options_of_a_state(dtype):
    rules = kozel.Rules(redeal=None)
    hands = kozel.batch.deal(8, seed=1, rules=rules).astype(dtype)[::-1]
    leaders, trumps = np.arange(8) % 4, list("CSHDDHSC")
    options = {"rules": rules, "barred_teams": (1,), "screened": True, "shown": "AD"}
    wanted = [kozel.State(*row, **options) for row in zip(hands, leaders, trumps, strict=True)]
    assert_same(kozel.States.deal(hands, leaders, trumps, **options), wanted)
    endings = [["AH 7S", "KH 8S", "TH 9S", "7H AS"], ["AH 8S", "KH 7S", "TH AS", "7H 9S"]]
    options = {"first_lead": "AH", "points": (30, 20), "history": "AH KH"}
    wanted = [kozel.State(ending, **options) for ending in endings]
    assert_same(kozel.States.deal(endings, **options), wanted)
    hands = duel.batch.deal(8, seed=1).astype(dtype)
    assert_same(duel.States.deal(hands), [duel.State(row) for row in hands])
    assert duel.States.deal(hands, leaders % 2).turn.tolist() == [0, 1] * 4


def test_deal_names_the_row_that_it_refuses(game):
    hands = game.batch.deal(5, seed=1)
    with pytest.raises(TrickbitError, match=r"leader\[4\] must be"):
        game.States.deal(hands, [0, 1, 0, 1, 4])
    with pytest.raises(IllegalMove, match=r"card 1 of the history: states\[\d\]"):
        game.States.deal(hands, history="AS")
    for word, words in [(hands[3, 0], "both hold"), (0, "one size"), (1, "not a card")]:
        hands[3, 1] = word
        with pytest.raises(TrickbitError, match=rf"hands\[3\]: .*{words}"):
            game.States.deal(hands)


def test_from_view_is_with_hands(game, singles):
    for state in singles[:20]:
        view = state.view(state.turn)
        open_hands = np.array([[hand.bits for hand in state.hands]] * 4, np.uint64)
        hands = kozel.batch.sample(view, 4, seed=1) if game is kozel else open_hands
        assert_same(game.States.from_view(view, hands), [view.with_hands(row) for row in hands])
        if not state.is_over:
            hands[2] = np.roll(hands[2], 1)
            with pytest.raises(TrickbitError, match=r"hands\[2\]"):
                game.States.from_view(view, hands)


def assert_solved(found, solutions):
    assert found.value.tolist() == [solution.value for solution in solutions]
    for best, solution in zip(found.best, solutions, strict=True):
        assert solution.moves[Card(best)] == solution.value if solution.moves else best == 0
    if found.moves is not None:
        illegal = np.iinfo(found.moves.dtype).min
        for row, solution in zip(found.moves, solutions, strict=True):
            assert {Card(i): row[i] for i in np.flatnonzero(row != illegal)} == solution.moves


@pytest.mark.parametrize("objective", ["points", "penalty"])
@pytest.mark.parametrize("team", [None, 0, 1])
def test_kozel_batches_solve_as_single_states_do(objective, team, rng):
    singles = [kozel_state(rng) for _ in range(80)]
    singles = [state for state in singles if team is not None or not state.is_over]
    states, asked = kozel.States(singles), {"objective": objective, "team": team}
    solutions = [kozel.solve(state, all_moves=True, **asked) for state in singles]
    values = kozel.batch.solve(singles, **asked)
    assert values.tolist() == [solution.value for solution in solutions]
    assert_solved(kozel.batch.solve(states, best=True, workers=2, **asked), solutions)
    assert_solved(kozel.batch.solve(states, all_moves=True, **asked), solutions)
    marks = values + np.arange(len(values)) % 3 - 1
    assert (kozel.batch.reaches(states, marks, **asked) == (values >= marks)).all()
    for mark in (-(2**63), 0, 61, 2**63 - 1):
        assert kozel.reaches(singles[0], mark, **asked) is (int(values[0]) >= mark)
        assert (kozel.batch.reaches(states, mark, **asked) == (values.astype(int) >= mark)).all()


def test_whole_deals_give_their_best_cards_too():
    rules = kozel.Rules(ranks="6TJQKA")
    hands = kozel.batch.deal(6, seed=1, trump="H", rules=rules)
    found = kozel.batch.solve(hands, 2, "H", rules, (1,), all_moves=True)
    states = [kozel.State(row, 2, "H", rules, (1,)) for row in hands]
    assert_solved(found, [kozel.solve(state, all_moves=True) for state in states])
    assert (found.moves.argmax(1) == found.best).all()


def test_solve_refuses_what_it_would_not_use_and_a_finished_deal():
    ending = kozel.State(["AH", "KH", "TH", "7H"])
    with pytest.raises(TrickbitError, match="their own leader"):
        kozel.batch.solve(kozel.States([ending]), trump="H")
    states = kozel.States([ending, played_on(ending.copy(), 4, random.Random(1))])
    for call in (kozel.batch.solve, lambda states: kozel.batch.reaches(states, 1)):
        with pytest.raises(TrickbitError, match=r"states\[1\] is over"):
            call(states)


def test_duel_batches_solve_as_single_states_do(rng):
    singles = [duel_state(rng) for _ in range(60)]
    states, solutions = duel.States(singles), [duel.solve(state, True) for state in singles]
    assert duel.batch.solve(states).tolist() == [solution.value for solution in solutions]
    assert_solved(duel.batch.solve(states, best=True, workers=2), solutions)
    assert_solved(duel.batch.solve(singles, all_moves=True), solutions)
    states[9] = duel.State(duel.batch.deal(1, seed=1)[0])
    with pytest.raises(MemoryLimitError, match=r"states\[9\]: solving 27 cards"):
        duel.batch.solve(states)


def test_playouts_are_those_of_the_list(game, singles):
    singles = [state for state in singles if not state.is_over]
    found = game.batch.playouts(game.States(singles), 9, seed=5)
    assert (found == game.batch.playouts(singles, 9, seed=5)).all()


def test_a_kept_sampler_draws_the_rows_of_sample(rng):
    view = kozel_state(rng).view(0)
    wanted = [view.with_hands(row) for row in kozel.batch.sample(view, 60, seed=3, start=5)]
    sampler = kozel.Sampler(view, seed=3, start=5)
    drawn = [sampler.draw() for _ in range(20)] + list(sampler.draw_many(20))
    assert drawn == wanted[:40]
    for twin in (pickle.loads(pickle.dumps(sampler)), copy.copy(sampler), sampler):
        assert [twin.draw() for _ in range(20)] == wanted[40:]
