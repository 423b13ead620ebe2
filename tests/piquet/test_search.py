"""Piquet's solver, sampler and bots."""

import pickle
import random
from collections import Counter
from itertools import combinations
from math import comb

import pytest

from model import piquet as model
from model.cards import names, word
from piquet_deals import dealt, play_on
from trickbit import Hand, arena, bots, piquet


def test_endings_against_every_line():
    rng = random.Random(1)
    for number in range(150):
        size, pique_open = rng.randint(1, 6), number % 3 == 0
        cards = rng.sample(model.DECK, 2 * size)
        won = 12 - size if pique_open else rng.choice([0, 12 - size, rng.randint(0, 12 - size)])
        start = {
            "leader": 0 if pique_open else rng.randrange(2),
            "tricks": (won, 12 - size - won),
            "points": (rng.randint(23, 29), 0 if pique_open else 7),
            "pique_open": pique_open,
        }
        hands = cards[:size], cards[size:]
        value = piquet.solve(piquet.State.ending(hands, **start)).value
        assert value * (1 - 2 * start["leader"]) == model.best_margin(hands, **start)


def test_whole_deals_agree_with_their_moves_and_their_lines():
    rng = random.Random(2)
    states = []
    for number in range(60):
        state = dealt(rng, number)
        while state.phase != "play":
            play_on(rng, state, 1)
        states.append(play_on(rng, state, number % 4))
    values = piquet.batch.solve(states, workers=2)
    for state, value in zip(states, values, strict=True):
        solution, seat = piquet.solve(state, all_moves=True), state.turn
        assert solution.value == value == max(solution.moves.values())
        assert next(iter(solution.moves)) == solution.best
        if state.phase == "talon":
            state.play("leave")
        assert set(solution.moves) == set(state.legal())
        for card in solution.line:
            state.play(card)
            if state.phase == "talon":
                state.play("show")
        assert (state.is_over, state.returns()[seat]) == (True, value)
        assert piquet.solve(state).best is None


def agreeing_hands(state, seat):
    """By the other seat's hand after the exchange: in how many ways it can have been dealt."""
    view, other = state.view(seat), 1 - seat
    places = range(other * state.exchanged[0], sum(state.exchanged[: other + 1]))
    seen_drawn = {str(view.talon[place]) for place in places if view.talon[place]}
    unseen_drawn = len(places) - len(seen_drawn)
    plays = list(zip(state.players, map(str, state.history), strict=True))
    own = names(view.hand) | {card for by, card in plays if by == seat}
    unseen = set(model.DECK) - own - names(view.discards) - names(filter(None, view.talon))
    sure = seen_drawn | {card for by, card in plays if by == other}
    free = sorted(unseen - sure)

    def told(hand):
        for kind in model.KINDS:
            hands = [own, hand] if seat == 0 else [hand, own]
            call, shown, _ = model.declare(kind, hands, state.rules.shortest_point)
            yield call, shown if plays else shown[0]

    def follows(hand):
        for index, (by, card) in enumerate(plays):
            left = hand - {earlier for _, earlier in plays[:index]}
            if by == other and index % 2 and card not in model.allowed(left, plays[index - 1][1]):
                return False
        return True

    def ways(hand):
        """Which of its cards were drawn, and which of the rest put out."""
        out, kept = unseen - hand, hand - seen_drawn
        if view.blanche:
            return int(len(names(view.blanche) - hand) == len(places))
        every = comb(len(kept), unseen_drawn) * comb(len(out), len(places))
        courts = sum(not model.has_no_court([card]) for card in kept)
        plain = sum(model.has_no_court([card]) for card in out)
        if courts > unseen_drawn:
            return every
        return every - comb(len(kept) - courts, unseen_drawn - courts) * comb(plain, len(places))

    true = list(told(names(state.hands[other]) | sure))
    hands = (sure | set(rest) for rest in combinations(free, 12 - len(sure)))
    played = {card for _, card in plays}
    found = {
        word(hand - played): ways(hand)
        for hand in hands
        if follows(hand) and all(a == b for a, b in zip(told(hand), true, strict=True))
    }
    return {hand: count for hand, count in found.items() if count}


def test_the_sampler_against_enumeration():
    rng = random.Random(3)
    surprise = freedom = 0
    for number in range(24):
        state = dealt(rng, number)
        while state.phase != "play":
            play_on(rng, state, 1)
        seat = number // 2 % 2
        # Younger knows less, so he looks later, and the enumeration stays short.
        play_on(rng, state, rng.randint(9, 16) if seat else rng.choice([0, 1, 2, 7]))
        ways = agreeing_hands(state, seat)
        n = 40 * len(ways)
        drawn = Counter(piquet.batch.sample(state.view(seat), n, seed=number)[:, 1 - seat].tolist())
        assert drawn.keys() == ways.keys()
        each = n / sum(ways.values())
        surprise += sum((drawn[hand] - w * each) ** 2 / (w * each) for hand, w in ways.items())
        freedom += len(ways) - 1
    assert freedom > 500
    assert abs(surprise - freedom) < 4 * (2 * freedom) ** 0.5


def test_a_hand_that_was_not_announced_has_a_court_card():
    """Elder has all of them but one, so younger was dealt that one."""
    courts = [card for card in model.DECK if not model.has_no_court([card])]
    plain = [card for card in model.DECK if card not in courts]
    state = piquet.State([courts[1:] + plain[:1], courts[:1] + plain[1:12]], plain[12:])
    for actions in ("", f"{plain[0]} draw {plain[1]} {plain[2]} draw"):
        for action in actions.split():
            state.play(action)
        deals = [state.view(0).sample(1, index) for index in range(200)]
        assert all(courts[0] in deal.hands[1] | deal.discards[1] for deal in deals)
        assert all(courts[0] not in map(str, deal.talon) for deal in deals)
        assert len({deal.hands[1] for deal in deals}) > 50


def test_a_sample_gives_the_same_view_and_the_same_choice():
    rng, differing = random.Random(4), 0
    players = [bots.make("piquet", name, seed=1, count=2) for name in bots.names("piquet")]
    for number in range(60):
        state = play_on(rng, dealt(rng, number), rng.randrange(26))
        view = state.view(state.turn)
        other = view.sample(5, number)
        twin = other.view(view.seat)
        differing += other != state
        assert pickle.dumps(twin) == pickle.dumps(view)
        assert piquet.batch.sample(view, 1, 5, start=number).tolist() == [
            [hand.bits for hand in other.hands]
        ]
        for player in players:
            assert player.choose(view) == player.choose(twin)
            assert player.choose(view) in view.legal()
    assert differing > 50


@pytest.mark.parametrize("name", ["rules", "search"])
def test_a_quint_and_a_quatorze_are_kept(name):
    hand = Hand("AH KH QH JH TH AC AS AD 7C 8S 9D 7D")
    state = piquet.State(
        [hand, list(piquet.Rules().deck - hand)[:12]], list(piquet.Rules().deck - hand)[12:]
    )
    player = bots.make("piquet", name, seed=1, count=20)
    while state.turn == 0:
        state.play(player.choose(state.view(0)))
    assert state.discards[0] == Hand("7C 8S 9D 7D")


def test_advice_in_the_exchange_and_in_the_play():
    state = dealt(random.Random(5), 0)
    advice = bots.advise(state.view(0), seed=1, count=20)
    assert {move.card for move in advice.moves} == set(state.legal())
    assert 1 <= sum(move.loss == 0 for move in advice.moves) <= 5

    rng = random.Random(6)
    while len(state.history) < 12 or len(state.legal()) < 2:
        play_on(rng, state, 1)
    view = state.view(state.turn)
    solved = [piquet.solve(view.sample(1, i), all_moves=True).moves for i in range(300)]
    for move in bots.advise(view, seed=1, count=10**4).moves:
        values = [moves[move.card] for moves in solved]
        assert min(values) <= move.value <= max(values)


def test_each_bot_beats_the_one_below():
    for pairing, pairs in [(["search", "rules"], 100), (["rules", "random"], 20)]:
        (row,) = arena.arena("piquet", pairing, pairs, count=4, unit="deal", workers=1).pairings
        assert (row.low > 0.5, row.forfeits) == (True, (0, 0))
