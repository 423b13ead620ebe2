import zlib

import numpy as np
import pytest

from model import cards
from trickbit import Hand, TrickbitError, duel, envs, kozel
from trickbit.envs._observation import encodings
from twins import any_game, any_position

SEATS = ("own", "next", "partner", "previous")


def sets(decoded, kind, seats=SEATS):
    return [cards.names(decoded[f"{kind}_{seat}"]) for seat in seats]


def shown_to_lack(game, state):
    """By seat, from the history and the model's idea of a card's class."""
    lacks, history = [set() for _ in range(4)], [str(card) for card in state.history]
    for i, (seat, card) in enumerate(zip(state.players, history, strict=True)):
        led = game.kind(history[i - i % 4])
        if game.kind(card) != led:
            lacks[seat] |= {other for other in game.deck if game.kind(other) == led}
        elif i % 4 == 0 and led == "trump" and seat % 2 in state.barred_teams:
            lacks[seat] |= set(game.deck) - set(game.trumps)
    return lacks


@pytest.mark.slow
def test_every_kozel_plane_against_the_model(rng):
    for _ in range(300):
        game, seat = any_game(rng), rng.randrange(4)
        deal, state = any_position(rng, game, rng.randrange(38))
        planes, order = envs.observe(state.view(seat)), [(seat + i) % 4 for i in range(4)]
        found, own, other = envs.decode(planes), seat % 2, 1 - seat % 2
        unseen = set().union(*deal.hands) - deal.hands[seat]
        moves = list(zip(state.players, map(str, state.history), strict=True))
        played = [{card for who, card in moves if who == of} for of in order]
        lacks = shown_to_lack(game, state)
        assert sets(found, "held") == [deal.hands[seat], set(), set(), set()]
        assert sets(found, "played") == played
        assert sets(found, "table") == [spent & set(deal.trick) for spent in played]
        assert sets(found, "lacks", SEATS[1:]) == [lacks[of] & unseen for of in order[1:]]
        assert cards.names(found["unseen"]) == unseen
        assert cards.names(found["trumps"]) == set(game.trumps)
        assert found["order"] == state.history
        assert dict(list(found.items())[18:]) == {
            "seat": seat,
            "turn": (deal.turn - seat) % 4,
            "is_over": deal.is_over,
            "points_own": deal.taken[own],
            "points_other": deal.taken[other],
            "barred_own": own in deal.barred,
            "barred_other": other in deal.barred,
            "caught_own": deal.caught_team == own,
            "caught_other": deal.caught_team == other,
            "trump": cards.SUITS.index(game.trump),
            "catch_penalty": game.catch_penalty,
            "safe_points": game.safe_points,
            "first_lead": 0,
        }
        assert (planes <= encodings()["kozel"].upper_bounds()).all()


def test_shown_cards_and_a_forced_lead():
    state = kozel.State(["AD 7S", "8S 9S", "TS KS", "AS 7H"], first_lead="AD", shown="KS")
    found = envs.decode(envs.observe(state.view(1)))
    assert sets(found, "held") == [{"8S", "9S"}, {"KS"}, set(), {"AD"}]
    assert (found["unseen"], found["first_lead"]) == (Hand("7S TS AS 7H"), cards.index("AD"))


def test_every_duel_plane(rng):
    state = duel.State(duel.batch.deal(1, seed=1)[0])
    dealt = [cards.names(hand) for hand in state.hands]
    for _ in range(55):
        for seat in range(2):
            found, pair = envs.decode(envs.observe(state.view(seat))), ("own", "other")
            held = [cards.names(state.hands[of]) for of in (seat, 1 - seat)]
            played = [dealt[seat] - held[0], dealt[1 - seat] - held[1]]
            assert (sets(found, "held", pair), sets(found, "played", pair)) == (held, played)
            assert sets(found, "table", pair) == [p & cards.names(state.trick) for p in played]
            assert (found["order"], found["is_over"]) == (state.history, state.is_over)
            assert (found["seat"], found["turn"]) == (seat, state.turn != seat)
            for of, name in zip((seat, 1 - seat), pair, strict=True):
                assert 10 * found[f"tens_{name}"] + found[f"units_{name}"] == state.points[of]
                assert found[f"bonus_{name}"] == state.bonus[of]
        if not state.is_over:
            state.play(rng.choice(sorted(state.legal())))


def test_an_observation_neither_leaks_nor_forgets():
    def seen(hands, history):
        return envs.observe(kozel.State(hands, history=history).view(0)).tobytes()

    hands, swapped = ["AS AH 7D", "7S 7H 8D", "8S 8H 9D", "9S 9H TD"], ["8S 8H TD", "9S 9H 9D"]
    spades, hearts = "AS 7S 8S 9S ", "AH 7H 8H 9H "
    assert seen(hands, spades) == seen(hands[:2] + swapped, spades)
    assert seen(hands, spades + hearts) != seen(hands, hearts + spades)


def test_the_layout_is_pinned_to_its_version():
    found = []
    for game, history in ((kozel, 14), (duel, 21)):
        state = game.State(game.batch.deal(1, seed=1)[0])
        for _ in range(history):
            state.play(max(state.legal()))
        planes = envs.observe(state.view(1))
        found.append((planes.shape, zlib.crc32(planes)))
    assert {envs.OBSERVATION_VERSION: found} == {1: [((19, 64), 3525716830), ((8, 64), 772226900)]}


def test_many_are_observed_as_each_alone(path, rng):
    positions = [any_position(rng, any_game(rng), rng.randrange(38))[1] for _ in range(30)]
    positions.append(kozel.State(["AD 7S", "8S 9S", "TS KS", "AS 7H"], first_lead="AD", shown="KS"))
    endings = [duel.State(["AS 2H", "KS RJ"], 0, history=h) for h in ("", "AS", "AS KS RJ 2H")]
    for game, states in ((kozel, positions), (duel, endings)):
        views = [state.view(state.turn) for state in states]
        wanted = np.stack([envs.observe(view) for view in views])
        for many in (game.States(states), views):
            out = np.full_like(wanted, 9)
            assert envs.observe(many, out=out) is out
            assert np.array_equal(out, wanted)
            assert np.array_equal(envs.observe(many), wanted)
        assert envs.observe(game.States()).shape == (0, *wanted.shape[1:])


def test_observe_refuses_what_it_cannot_fill():
    states = duel.States([duel.State(["AS", "KS"], 0)] * 2)
    out = np.zeros((2, 8, 64), np.uint8)
    for bad in (out[:1], out.view(np.int8), out[::-1], np.ma.array(out), out.tolist()):
        with pytest.raises((TypeError, TrickbitError), match="out"):
            envs.observe(states, out=bad)
    with pytest.raises(TypeError, match=r"view\[1\]"):
        envs.observe([states[0].view(0), None], out=out)
    assert not out.any()


def test_a_shape_tells_its_game():
    assert len({encoding.shape for encoding in encodings().values()}) == len(encodings())


def test_the_decoder_takes_floats_and_refuses_nonsense():
    state = duel.State(["2C RJ", "3C 4C"], history="2C")
    planes = envs.observe(state.view(0))
    assert envs.decode(planes.astype(np.float32)) == envs.decode(planes)
    for at, value, message in [
        ((0, 5), 2, r"observation\[0, 5\]"),
        ((0, 5), np.nan, r"observation\[0, 5\]"),
        ((1, 0), 1, "plane held_other"),
        ((6, 9), 3, "plane order"),
    ]:
        broken = planes.astype(float)
        broken[at] = value
        with pytest.raises(TrickbitError, match=message):
            envs.decode(broken)
    with pytest.raises(TrickbitError, match="shape"):
        envs.decode(planes[None])
    with pytest.raises(TypeError, match=r"state\.view"):
        envs.observe(state)
