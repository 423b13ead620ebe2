import pickle

import numpy as np
import pytest

from trickbit import IllegalMove, TrickbitError, duel, envs, kozel
from trickbit.arena import arena

pyspiel = pytest.importorskip("pyspiel")
from open_spiel.python.algorithms import ismcts, mcts  # noqa: E402

from trickbit.envs import openspiel  # noqa: E402

NAMES = ["trickbit_kozel", "trickbit_kozel(preset=tula,trump=H)", "trickbit_duel"]


def dealt(name, rng, cards=0):
    state = pyspiel.load_game(name).new_initial_state()
    while not state.is_terminal() and (
        state.position is None or len(state.position.history) < cards
    ):
        state.apply_action(rng.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize("name", NAMES)
def test_random_sim_test(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=3, serialize=True, verbose=False)


@pytest.mark.parametrize("name", NAMES)
def test_a_state_shows_and_returns_what_ours_does(name, rng):
    state = dealt(name, rng, 5)
    for twin in (state.clone(), pickle.loads(pickle.dumps(state))):
        assert (twin.position, twin.history()) == (state.position, state.history())
        twin.apply_action(twin.legal_actions()[0])
        assert twin.position != state.position
    assert state.observation_tensor(1) == envs.observe(state.position.view(1)).ravel().tolist()
    with pytest.raises(IllegalMove):
        state.apply_action(int(state.position.history[0]))
    end = dealt(name, rng, 99)
    if "duel" in name:
        assert end.returns()[0] == end.position.points[0] - end.position.points[1]
    else:
        assert end.returns()[2] == end.position.penalties[1] - end.position.penalties[0]
    assert openspiel.PlayoutEvaluator(3, seed=1).evaluate(end) == end.returns()


def test_only_deals_that_stand_are_played(rng):
    states = [dealt("trickbit_kozel", rng) for _ in range(20)]
    assert not any(any(kozel.check_deal(state.position.hands)) for state in states)
    assert max(len(state.history()) for state in states) > 32


def test_a_deal_stands_after_the_most_redeals():
    game = pyspiel.load_game("trickbit_kozel")
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    assert len(state.history()) == game.max_chance_nodes_in_history()


@pytest.mark.parametrize("cards", [0, 7, 18])
def test_resampled_states_vary_and_look_the_same_to_the_seat(rng, cards):
    state = dealt("trickbit_kozel", rng, cards)
    for seat in range(4):
        others = [state.resample_from_infostate(seat, rng.random) for _ in range(5)]
        assert len({str(other) for other in others}) > 1
        for other in others:
            assert other.information_state_string(seat) == state.information_state_string(seat)
            assert other.information_state_tensor(seat) == state.information_state_tensor(seat)
            replay = state.get_game().new_initial_state()
            for action in other.history():
                replay.apply_action_with_legality_check(action)
            assert replay.position == other.position


@pytest.mark.slow
def test_openspiels_own_bots_play_unaided(rng):
    random_state = np.random.RandomState(1)
    rollouts = mcts.RandomRolloutEvaluator(1, random_state)
    kozel_game, duel_game = map(pyspiel.load_game, ("trickbit_kozel", "trickbit_duel"))
    for name, bot in [
        ("trickbit_kozel", ismcts.ISMCTSBot(kozel_game, rollouts, 4, 5, random_state=random_state)),
        ("trickbit_duel", mcts.MCTSBot(duel_game, 10, 5, rollouts, random_state=random_state)),
    ]:
        state = dealt(name, rng)
        while not state.is_terminal():
            state.apply_action_with_legality_check(bot.step(state))
        assert sum(state.returns()) == 0


@pytest.mark.slow
@pytest.mark.parametrize(("game", "pairs"), [("kozel", 25), ("duel", 3)])
def test_its_searches_beat_random_in_the_arena(game, pairs):
    bots = ["trickbit.envs.openspiel:SearchBot", "random"]
    (pairing,) = arena(game, bots, pairs, count=40, unit="deal", workers=1).pairings
    assert pairing.forfeits == (0, 0)
    assert pairing.margin > 0


@pytest.mark.parametrize("budget", [{"count": 1}, {"think_ms": 0.001}])
@pytest.mark.parametrize(
    "rules", [kozel.Rules.preset("tula").replace(redeal_on_request=True), duel.Rules(target=99)]
)
def test_the_smallest_budgets_still_play_whole_matches(rules, budget):
    bots = ["trickbit.envs.openspiel:SearchBot", "random"]
    results = arena(rules, bots, 1, workers=1, **budget)
    assert [game.forfeit for game in results.games] == [None, None]


def test_a_released_pickle_of_a_game_opens():
    game = pickle.loads(b"ctrickbit.envs._openspiel_games\nKozelGame\n((dVtrump\nVH\nstR.")
    assert str(game) == "trickbit_kozel(preset=default,trump=H)"


def test_bad_input():
    with pytest.raises(TrickbitError, match="preset"):
        pyspiel.load_game("trickbit_kozel(preset=none)")
    game = pyspiel.load_game("trickbit_kozel")
    with pytest.raises(TypeError, match=r"kozel\.State"):
        game.state_from(duel.State(["2C", "3C"], 0))
    with pytest.raises(IllegalMove, match="still to be dealt"):
        game.new_initial_state().apply_action(2)
    public = pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.NONE)
    with pytest.raises(TrickbitError, match="one seat"):
        game.make_py_observer(public)
