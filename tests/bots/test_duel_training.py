"""The training of Duel's network, in benchmarks/fit, at a tiny scale."""

import numpy as np
import pytest

from trickbit import Hand, duel

pytestmark = [pytest.mark.slow, pytest.mark.compiles]


@pytest.fixture(scope="module")
def fit(import_fit):
    return import_fit("duel_training")


@pytest.fixture(scope="module")
def taught(fit, tmp_path_factory):
    bridge = fit.Bridge(tmp_path_factory.mktemp("fit"))
    model = fit.Learner(bridge).model
    exact, estimated = fit.Teacher(bridge, model.packed(), np.random.default_rng(1)).samples(0.01)
    return bridge, model, exact, estimated


def test_exact_labels_are_the_solver_s(taught):
    for size in (2, 6, 9):
        sample = taught[2][size][-1]
        hands = [Hand.from_bits(int(bits)) for bits in sample["position"]["hands"]]
        for lead, row in zip(sorted(hands[0], key=int), sample["labels"], strict=True):
            state = duel.State(hands, leader=0)
            state.play(lead)
            moves = duel.solve(state, all_moves=True).moves
            assert row.tolist() == [-moves[reply] / 2 for reply in sorted(moves, key=int)]


def test_the_bot_s_integers_compute_what_the_model_does(taught):
    bridge, model, _, estimated = taught
    for size in (13, 20, 27):
        positions = estimated[size]["position"].copy()
        # The bot bounds its guesses in a short race, and the model leaves that to its labels.
        positions = positions[positions["tricks"] > 10]
        wanted = model(bridge.describe(positions))[0].detach().numpy()
        found = bridge.guesses(model.packed(), positions)
        tried = np.isfinite(found)
        assert np.abs(found - wanted)[tried].max() < 0.3 < wanted[tried].std()
