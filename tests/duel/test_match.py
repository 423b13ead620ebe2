from itertools import repeat, tee

import pytest
from houses import play_on

from model.matches import duel_match
from trickbit import Card, Hand, TrickbitError, events
from trickbit.duel import Match, Rules, Start

RED = [rank + suit for rank in "23456789TJQKA" for suit in "HD"] + ["RJ"]
BLACK = [rank + suit for rank in "23456789TJQKA" for suit in "CS"] + ["BJ"]


def against_model(rules, rng):
    ours, theirs = tee((d[:27], d[27:]) for d in (rng.sample(RED + BLACK, 54) for _ in repeat(0)))
    match = Match(rules, deals=ours)

    def ask(seat, legal, points):
        assert match.turn == seat
        assert (set(map(str, match.legal_actions())), list(match.points)) == (legal, points)
        match.play(card := rng.choice(sorted(legal)))
        return card

    outcome = duel_match(rules.target, rules.reshuffle, rules.carry_lead, theirs, ask)
    assert (match.winner, match.payout) == outcome
    assert match.payout_terms.total == match.payout
    assert match.results[-1].totals == match.points


@pytest.mark.parametrize("reshuffle", [True, False])
@pytest.mark.parametrize("carry_lead", [True, False])
def test_matches_agree_with_the_model(reshuffle, carry_lead, rng):
    for target in [1000, 1300, 2500] * 3 + list(range(1, 60)):
        against_model(Rules(target=target, reshuffle=reshuffle, carry_lead=carry_lead), rng)


def test_the_responder_wins_a_tie_and_the_leader_is_still_credited():
    match = Match(Rules(target=5), deals=[(RED, BLACK)])
    match.play("2H")
    happened = match.play("AS")
    assert happened[1] == events.TrickScored(0, (Card("2H"), Card("AS")), (5, 5), (0, 12))
    assert (match.winner, match.points, happened[-1]) == (1, (5, 5), events.MatchWon(1))
    assert match.payout == 2 * 5 + 3 * 12 - (4 * 104 - 16) == -354
    assert str(match.payout_terms).endswith("- 400 (cards left) = -354")
    assert match.view(0).legal() == match.view(1).legal() == ()


def test_a_resumed_match_has_the_deals_of_the_whole_one(rng):
    rules = Rules(target=2000)
    whole = Match(rules, seed=7)
    for number in range(1, 10):
        assert Match(rules, seed=7, start=Start(deal=number)).hands == whole.hands
        play_on(whole, rng, 54)


def test_resuming_plays_given_hands_as_they_are_and_exchanges_them_later(rng):
    other = (RED[1:] + BLACK[:1], BLACK[1:] + RED[:1])
    start = Start(deal=2, points=(130, 120), bonus=(9, 8), leader=1)
    match = Match(Rules(carry_lead=True), deals=[(RED, BLACK), other], start=start)
    assert (match.turn, match.points, match.view(0).needs) == (1, (130, 120), (870, 880))
    firsts = [match.hands[0]] + [play_on(match, rng, 54).hands[0] for _ in range(2)]
    assert firsts == [Hand(RED), Hand(other[0]), Hand(BLACK)]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Match(deals=[(RED[1:], BLACK[1:])]), r"deals\[0\]: seat 0: a whole hand has 27"),
        (lambda: Match(deals=[(RED, RED)]), "both hold"),
        (lambda: Match(start=Start(points=(0, 1000))), "already over"),
        (lambda: Match(start=Start(deal=2, leader=0)), "carry_lead"),
        (lambda: Rules(target=0), "target must be from 1"),
    ],
)
def test_bad_input_is_refused_by_name(make, message):
    with pytest.raises(TrickbitError, match=message):
        make()
