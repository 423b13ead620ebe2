"""Piquet's hands and deals, against the plain model."""

import copy
import pickle
import random
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product
from math import comb, prod

import numpy as np
import pytest

from model import piquet as model
from model.cards import names, word
from piquet_deals import HOUSES, dealt, play_on, shuffle
from trickbit import Hand, IllegalMove, TrickbitError, piquet

ELDER = "JC 8C 7C AS KS JS AH QH JH 8H 9D 8D"
YOUNGER = "KC QC TC TS 7S TH 9H 7H AD QD JD TD"
TALON = "9S 8S KH 9C KD QS AC 7D"
DISCARDS = "8C 7C KS 9D 8D", "7S 9H 7H"
PLAYS = "AH TH KH 7D QH TD JH JD 8H QD KD AD AC 9C KC JC QC 8S TC 9S QS AS JS TS"

ending = partial(piquet.State.ending, ["AS 7H", "KS 8H"])


def test_an_ending_without_points_counts_from_its_start():
    assert piquet.solve(ending(tricks=(10, 0))).value == 13 - 2  # 7H first, for the last trick


def test_cavendishs_deal():
    state = piquet.State([ELDER, YOUNGER], TALON, discards=DISCARDS, history=PLAYS)
    assert [(d.kind, d.answer) for d in state.declarations] == [
        ("point", "good"),
        ("sequence", "good"),
        ("set", "not good"),
    ]
    assert (state.is_over, state.points, state.returns()) == (True, (28, 23), (5, -5))


def test_a_history_is_read_as_people_write_cards():
    typed = piquet.State([ELDER, YOUNGER], TALON, history="8♣, 7c Draw семёрка пик draw туз червей")
    assert typed == piquet.State([ELDER, YOUNGER], TALON, history="8C 7C draw 7S draw AH")


def test_combinations_singly_and_in_arrays():
    rng = random.Random(1)
    hands = [rng.sample(model.DECK, rng.choice([12, 12, rng.randrange(33)])) for _ in range(1500)]
    plain = [card for card in model.DECK if model.has_no_court([card])]
    hands[:0] = [rng.sample(plain, size) for size in range(21)]
    found = piquet.batch.scores(np.array([word(hand) for hand in hands], np.uint64))
    for hand, row in zip(hands, found, strict=True):
        held = piquet.combinations(hand)
        blanche = len(hand) == 12 and model.has_no_court(hand)
        wanted = [10 * blanche]
        assert held.blanche == blanche
        for kind in model.KINDS:
            best, cards, score = model.holding(kind, hand)
            ours = getattr(held, kind)
            assert (names(ours.best), names(ours.cards), ours.score) == (set(best), cards, score)
            assert (ours.length, ours.height) == model.rank(kind, best)
            wanted.append(score)
        assert row.tolist() == wanted


def test_arrays_of_any_shape_and_a_card_outside_the_deck():
    hands = np.full((3, 200), Hand(ELDER).bits, np.uint64)
    assert piquet.batch.scores(hands[::2, ::3]).tolist() == [[[0, 4, 0, 3]] * 67] * 2
    hands[2, 7] |= np.uint64(Hand("6H").bits)
    with pytest.raises(TrickbitError, match=r"hands\[2, 7\]: 6H is not in Piquet's deck"):
        piquet.batch.scores(hands)


def test_odds_against_other_ways_of_counting():
    odds, hands = piquet.odds(), comb(32, 12)
    assert odds.blanche == Fraction(comb(20, 12), hands)
    assert round(1 / odds.blanche) == 1792

    def by_best(kind, groups):
        """From each group's subsets, by their size and their best combination."""
        ways = Counter({(0, 0): 1})
        for group in groups:
            parts = Counter()
            for mask in product((0, 1), repeat=len(group)):
                part = [card for card, held in zip(group, mask, strict=True) if held]
                parts[len(part), len(model.holding(kind, part)[0])] += 1
            before, ways = ways, Counter()
            for (a, x), (b, y) in product(before.items(), parts.items()):
                ways[a[0] + b[0], max(a[1], b[1])] += x * y
        return {best: Fraction(n, hands) for (size, best), n in ways.items() if size == 12}

    assert odds.sequence == by_best("sequence", [model.in_suit(model.DECK, s) for s in "CSHD"])
    assert odds.set == by_best("set", [model.DECK[rank::8] for rank in range(8)])
    shapes = [shape for shape in product(range(9), repeat=4) if sum(shape) == 12]
    for length, chance in odds.point.items():
        ways = sum(prod(comb(8, n) for n in shape) for shape in shapes if max(shape) == length)
        assert chance == Fraction(ways, hands)
    assert sum(odds.point.values()) == 1


def test_whole_deals():
    rng, seen = random.Random(2), Counter()
    for number in range(1200):
        hands, talon = shuffle(rng, (None, None, 0, 1, None)[number % 5])
        if number % 5 == 4:  # a strong hand, for the rare scores
            deck = sorted(model.DECK, key=lambda c: model.DECK.index(c) % 8 + 4 * rng.random())
            hands, talon = rng.sample([deck[20:], deck[:12]], 2), deck[12:20]
        rules = HOUSES[number % 2]
        count = rng.randint(1, 5)
        least = rules.younger_must_exchange
        discards = [hands[0][:count], hands[1][: rng.randint(least, 8 - count)]]
        state = piquet.State(hands, talon, rules, discards)
        held, plays = model.after_exchange(hands, talon, discards), []
        for told in state.declarations:
            call, shown, _ = model.declare(told.kind, held, rules.shortest_point)
            assert (told[1:4], list(map(names, told.shown))) == (call, shown)
        while not state.is_over:
            legal = model.allowed(held[state.turn], plays[-1] if len(plays) % 2 else None)
            assert names(state.legal()) == set(legal)
            plays.append(rng.choice(legal))
            held[state.turn].remove(plays[-1])
            state.play(plays[-1])
        wanted = model.score_deal(
            hands, talon, discards, plays, rules.shortest_point, rules.carte_rouge
        )
        assert state.scores == {kind: tuple(pair) for kind, pair in wanted.items()}
        assert state.points == tuple(map(sum, zip(*wanted.values(), strict=True)))
        seen.update((kind, state.scores[kind]) for kind in ("bonus", "rouge", "cards"))
    for rare in [(30, 0), (60, 0), (0, 60)]:
        assert seen["bonus", rare]
    assert seen["rouge", (40, 0)]
    assert seen["rouge", (0, 40)]
    assert seen["cards", (40, 0)]


def test_elders_carte_blanche_turns_the_exchange_around():
    hands, talon = shuffle(random.Random(3), blanche=0)
    state = piquet.State(hands, talon)
    assert (state.phase, state.points, state.view(1).points) == ("count", (10, 0), (10, 0))
    for action in ("take:2", *hands[1][:6]):
        state.play(action)
    assert (state.legal(), state.view(1).blanche) == (("draw",), Hand())
    state.play("draw")
    assert (state.view(1).blanche, len(state.hands[1])) == (Hand(hands[0]), 6)
    state.play(hands[0][0])
    assert "draw" not in state.legal()
    state.play(hands[0][1])
    state.play("draw")
    assert state.hands == (Hand(hands[0][2:] + talon[:2]), Hand(hands[1][6:] + talon[2:]))


@pytest.mark.parametrize(("choice", "seen"), [("show", "7D"), ("leave", "None")])
def test_younger_chooses_about_the_talon_after_the_first_lead(choice, seen):
    state = piquet.State([ELDER, YOUNGER], TALON, history="8C 7C draw 7S draw")
    assert " ".join(map(str, state.view(0).talon)) == "9S 8S KH 9C KD None None None"
    assert " ".join(map(str, state.view(1).talon)) == "None None KH None None None None None"
    assert "KH" in state.view(0).known
    state.play("AS")
    assert (state.phase, state.turn, state.legal()) == ("talon", 1, ("show", "leave"))
    state.play(choice)
    assert [str(state.view(seat).talon[-1]) for seat in (0, 1)] == [seen, seen]


def test_youngers_scores_and_any_bonus_wait_for_the_lead():
    hands = ["AC AS AH AD KC KS KH KD TC 8C 7C 9S", "QS JS TS QH JH 8H 7H QD JD 8D 7D 9C"]
    state = piquet.State(hands)
    before = state.view(0)
    assert (before.points, before.known, before.declarations[1].answer) == ((33, 0), Hand(), None)
    state.play("AC")
    assert (state.view(0).points, state.view(0).known) == ((34, 3), Hand("QS JS TS"))


@pytest.mark.parametrize(
    ("history", "action", "code"),
    [
        ("", "draw", "too_few"),
        ("", "KC", "not_held"),
        ("", "show", "card_due"),
        ("8C 7C KS 9D 8D", "JC", "too_many"),
        ("8C draw 7S draw AH", "TH", "must_choose"),
        ("8C draw 7S draw AH leave", "KC", "must_follow"),
        (f"8C 7C KS 9D 8D draw 7S 9H 7H draw {PLAYS}", "AH", "over"),
    ],
)
def test_an_illegal_action_is_named_and_changes_nothing(history, action, code):
    state = piquet.State([ELDER, YOUNGER], TALON, history=history)
    before = state.copy()
    with pytest.raises(IllegalMove, match=action) as refusal:
        state.play(action)
    assert (refusal.value.code, state) == (code, before)
    assert action not in state.legal()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: piquet.State([ELDER, "KC"]), "12 cards"),
        (lambda: piquet.State([ELDER, ELDER]), "7C"),
        (lambda: piquet.State([ELDER.replace("7C", "6C"), YOUNGER]), "6C is not in"),
        (lambda: piquet.State([ELDER, YOUNGER], TALON[3:]), "talon: it must have 8"),
        (lambda: piquet.State([ELDER, YOUNGER], TALON.replace("9S", "AS")), "AS is in a hand"),
        (lambda: piquet.State([ELDER, YOUNGER], discards=DISCARDS), "without a talon"),
        (lambda: piquet.State([ELDER, YOUNGER], TALON, discards=["7C", ""]), "discards.*least 1"),
        (lambda: piquet.State([ELDER, YOUNGER], history="AH ?"), "action 2 of the history"),
        (lambda: piquet.State([ELDER, YOUNGER], history="AH " * 10**5), "too long"),
        (lambda: piquet.State.ending(["AS", "KS"], tricks=(5, 5)), "add up to 11"),
        (lambda: piquet.State.ending(["", ""], tricks=(6, 6)), "needs a card"),
        (
            lambda: piquet.State.ending(
                ["AS", "KS"], tricks=(11, 0), points=(30, 0), pique_open=True
            ),
            "under 30",
        ),
        (lambda: ending(tricks=(10, 0), points=(28, 0)), "give pique_open=True"),
        (lambda: ending(tricks=(5, 5), points=(28, 0), pique_open=True), "no trick"),
        (lambda: ending(tricks=(10, 0), points=(28, 0), leader=1, pique_open=True), "and leads"),
        (lambda: piquet.solve(piquet.State([ELDER, YOUNGER], TALON)), "exchange is not over"),
        (lambda: piquet.View(ELDER, talon=TALON), "no deal agrees"),
        (lambda: piquet.View(ELDER), "no deal agrees"),
        (lambda: piquet.Rules(deals=5), "deals must be one of 6, 4"),
    ],
)
def test_bad_input(make, words):
    with pytest.raises(TrickbitError, match=words):
        make()


@pytest.mark.parametrize("unordered", [Hand("8C 7C"), {"8C", "7C"}])
def test_a_set_is_no_history_and_no_talon(unordered):
    with pytest.raises(TypeError, match="order of the history"):
        piquet.State([ELDER, YOUNGER], TALON, history=unordered)
    with pytest.raises(TypeError, match="order of the talon"):
        piquet.View(YOUNGER, seat=1, talon=unordered)


def test_states_and_views_are_values_at_every_step():
    rng = random.Random(4)
    starts = [dealt(rng, number) for number in range(5)]
    starts += [
        piquet.State([ELDER, YOUNGER]),
        piquet.State([ELDER, YOUNGER], TALON, discards=["7C", "7S"]),
        piquet.State.ending(["AS 7H", "KS 8H"], tricks=(10, 0), points=(28, 0), pique_open=True),
    ]
    for state in starts:
        earlier = [state.copy()]
        while not state.is_over:
            earlier.append(play_on(rng, state, 1).copy())
            for value in (state, state.view(0), state.view(1)):
                assert eval(repr(value)) == pickle.loads(pickle.dumps(value)) == value
                assert copy.deepcopy(value).points == value.points
                assert "Points" in str(value)
                assert value._repr_svg_().startswith("<svg")
        for before in earlier[-2::-1]:
            state.undo()
            assert (state, state.scores, state.hands) == (before, before.scores, before.hands)
