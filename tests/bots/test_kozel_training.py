"""The training of Kozel's policy network, in benchmarks/fit, at a tiny scale."""

import numpy as np
import pytest

from trickbit import kozel

pytestmark = [pytest.mark.slow, pytest.mark.compiles]


@pytest.fixture(scope="module")
def fit(import_fit):
    return import_fit("kozel_training")


@pytest.fixture(scope="module")
def untrained(fit, tmp_path_factory):
    player = fit.Player(tmp_path_factory.mktemp("fit"))
    fit.torch.manual_seed(2)
    network = fit.Network(player.shape, *player.bases())
    player.load(network, temperature=0.01)
    return player, network


def test_the_bot_s_integers_compute_what_the_model_does(fit, untrained):
    player, network = untrained
    states, luck = fit.mixed_deals(300, np.random.default_rng(1)), np.arange(300)
    for _ in range(6):
        states.play(player.opinions(states, luck).drawn)
        luck, states = luck[~states.is_over], states[~states.is_over]
    cards, losses, _ = player.opinions(states, luck)
    of_table, of_card = player.features(states, cards)
    values = np.full(cards.shape, -np.inf)
    choices = fit.Choices(of_table, (cards > 0).sum(axis=1), of_card, None)
    values[cards > 0] = network(choices).detach()
    wanted = (values.max(axis=1, keepdims=True) - values)[cards > 0]
    assert np.abs(losses[cards > 0] - wanted).mean() < 0.1 * wanted.std()


def test_a_catch_counts_for_the_team_on_turn(fit, untrained):
    state = kozel.State(["QC 7H", "7C 8C", "9C 8H", "TC 9H"], history="QC")
    rng = np.random.default_rng(1)
    choices = fit.self_play(untrained[0], kozel.States([state]), 1e9, rng)
    # The top card catches the queen, and the eight lets her take 13 points to nothing.
    assert choices.results[:2].tolist() == pytest.approx([4, -6 - 13 * fit.PER_POINT])
