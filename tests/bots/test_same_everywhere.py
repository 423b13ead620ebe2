"""On a count, the searching bots play the same cards on every platform and vector path."""

import pytest

from trickbit import Hand, bots, duel, kozel

# New weights, or any change to a search, change these.
PLAYED = {
    "kozel": (
        "TD AD KC 7D AS JC TS 9S 8C JH QS JD 8S KS TH KH 7H KD 8H 8D JS TC 7S QD QC 9C 7C "
        "9H QH AH 9D AC"
    ),
    "duel": (
        "2C 6C QH BJ 3C 8C 4D 5H 4C 5S AD 2D 6S 9S AH 3H AS 2H 7D TD 8S JS 8D JD TS KS 3D "
        "6D QS 3S 5D 6H 7S 8H KC RJ 5C 9C KD 4H JC AC KH 2S 7C TC 4S 9H QC 7H 9D QD JH TH"
    ),
}


@pytest.mark.parametrize("game", [kozel, duel])
def test_a_deal_is_played_alike(game, path):
    state = game.State(map(Hand.from_bits, game.batch.deal(1, seed=3)[0]))
    bot = bots.make(state.game, "search", seed=1, count=300 if game is kozel else 3000)
    while not state.is_over:
        state.play(bot.choose(state.view(state.turn)))
    assert " ".join(map(str, state.history)) == PLAYED[state.game]
