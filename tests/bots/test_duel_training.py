"""The training of Duel's network, in benchmarks/fit, at a tiny scale."""

import numpy as np
import pytest

from trickbit import Hand, duel

pytestmark = [pytest.mark.slow, pytest.mark.compiles]


@pytest.fixture(scope="module")
def fit(import_fit):
    return import_fit("duel_evaluation")


@pytest.fixture(scope="module")
def taught(fit, tmp_path_factory):
    inside = fit.Inside(tmp_path_factory.mktemp("fit"))
    model = fit.Learner(inside).model
    exact, estimated = fit.Teacher(inside, model.packed(), np.random.default_rng(1)).samples(0.01)
    return inside, model, exact, estimated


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
    inside, model, _, estimated = taught
    for size in (13, 20, 27):
        positions = estimated[size]["position"].copy()
        # The bot bounds its guesses in a short race, and the model leaves that to its labels.
        positions = positions[positions["tricks"] > 10]
        wanted = model(inside.describe(positions))[0].detach().numpy()
        found = inside.guesses(model.packed(), positions)
        tried = np.isfinite(found)
        assert np.abs(found - wanted)[tried].max() < 0.3 < wanted[tried].std()


def test_a_run_that_is_stopped_resumes_to_the_same_weights(fit, tmp_path_factory, monkeypatch):
    for name, value in {"ROUNDS": 2, "STEPS": 3, "DEALS": 8, "TABLES": {9: 2}}.items():
        monkeypatch.setattr(fit, name, value)
    whole, stopped = (tmp_path_factory.mktemp(name) for name in ("whole", "stopped"))
    wanted = fit.train(whole, 1)

    def stop(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(fit, "print", stop, raising=False)  # a round's last act
        with pytest.raises(KeyboardInterrupt):
            fit.train(stopped, 1)
    assert fit.train(stopped, 1) == wanted
    with pytest.raises(ValueError, match="a scale of 1, not 4"):
        fit.train(stopped, 4)
