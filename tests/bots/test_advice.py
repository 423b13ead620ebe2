import json
import pickle
from itertools import combinations

import numpy as np
import pytest

from trickbit import Card, Hand, TrickbitError, bots, duel, kozel, records

OPENING = kozel.View("QC JS AC 9C KH 8H TD", seat=2, history="7S KS AS 8S", screened=True)


def test_every_legal_card_is_valued_best_first():
    advice = bots.advise(OPENING, seed=1, count=2000)
    values = [move.value for move in advice.moves]
    assert Hand([move.card for move in advice.moves]) == OPENING.legal()
    assert values == sorted(values, reverse=True)
    assert [move.loss for move in advice.moves] == pytest.approx([values[0] - v for v in values])
    assert advice.moves[-1].card == Card("QC")  # leading her invites the catch
    assert advice.best == advice.moves[0].card
    assert advice == bots.advise(OPENING, seed=1, count=2000) == pickle.loads(pickle.dumps(advice))
    assert json.loads(json.dumps(advice.to_json()))["best"] == str(advice.best)
    assert len(str(advice).splitlines()) == 7


def test_a_certain_result_has_no_error():
    view = kozel.View("7C QS JD AS KH 8H TD 9D", seat=1, history="QC")
    assert bots.advise(view, count=1).moves[0] == bots.Estimate(Card("7C"), 4, 0, 0, 0)


@pytest.mark.slow
def test_the_intervals_cover_the_spread_between_seeds():
    state, bot = kozel.State(kozel.batch.deal(1, seed=1)[0]), bots.make("kozel", "rules")
    while len(state.history) < 16:
        state.play(bot.choose(state.view(state.turn)))
    view = state.view(state.turn)
    assert len(view.legal()) == 4
    runs = [{m.card: m for m in bots.advise(view, seed=s, count=800).moves} for s in range(60)]
    for card in view.legal():
        values = np.array([run[card].value for run in runs])
        errors = np.array([run[card].error for run in runs])
        assert np.mean(abs(values - values.mean()) <= errors) >= 0.85
        assert errors.mean() < 3 * values.std() + 1e-9


def test_the_trumps_lie_as_in_all_the_deals_that_agree():
    cards = Hand("AS KS 9S 8S QC JD 8C AH TH KH 9H 7H")
    view = kozel.View("AS KS 9H", cards=cards, leader=1, history="7H 8C AH")
    unseen, deals = set(view.unseen), []
    for first in combinations(unseen, 2):
        for second in combinations(unseen - set(first), 2):
            if not any(str(card)[1] == "H" for card in second):
                deals.append([(), first, second, unseen - {*first, *second}])
    trumps = bots.advise(view, count=1).trumps
    assert list(trumps) == [Card("QC"), Card("JD")]
    for card, chances in trumps.items():
        assert chances == pytest.approx([np.mean([card in d[s] for d in deals]) for s in range(4)])


def test_duel_advice_is_the_solver_s_in_an_endgame():
    state = duel.State(["RJ 9H 4S KC", "AS 7D 7C 2H"])
    advice = bots.advise(state.view(0))
    assert {m.card: m.value for m in advice.moves} == duel.solve(state, all_moves=True).moves
    assert (advice.unit, advice.moves[0].error, advice.trumps) == ("points", 0, {})
    match = duel.Match(seed=1)
    assert bots.advise(match.view(match.turn), count=1000).moves[0].error is None


def test_advice_needs_a_card_to_be_due():
    match = kozel.Match(kozel.Rules(trump="leader"), seed=1)
    with pytest.raises(TrickbitError, match="none is due"):
        bots.advise(match.view(match.turn))
    with pytest.raises(TrickbitError, match="turn"):
        bots.advise(kozel.View("QC JS AC 9C AS KH 8H TD", seat=1))
    with pytest.raises(TypeError, match="view"):
        bots.advise(match)
    rules = kozel.Rules(redeal=kozel.Redeal(min_points=20))
    with pytest.raises(TrickbitError, match="no deal agrees"):
        bots.advise(kozel.View("AC AS AH AD TC TS TH TD", rules=rules, screened=True))


@pytest.fixture(scope="module")
def blunder():
    """A match lost in its first trick, by a queen played under the top card."""
    hands = [
        "7C JS AS 8S KH 7H TD 9D",
        "QC JD TS 9S AH 8H KD 7D",
        "QS QH AC 8C KS TH 9H 8D",
        "QD JC JH TC KC 9C 7S AD",
    ]
    match = kozel.Match(kozel.Rules(target=4), deals=[hands], start=kozel.Start(deal=2, leader=0))
    match.play("7C")
    match.play("QC")
    return match


def test_review_finds_the_blunder(blunder):
    steps = []
    worst = bots.review(blunder, count=500, progress=lambda *step: steps.append(step))[0]
    assert (worst.deal, worst.trick, worst.seat) == (2, 1, 1)
    assert (worst.played, worst.best) == (Card("QC"), Card("JD"))
    assert worst.loss > 2 > worst.error > 0
    assert steps == [(1, 4), (2, 4), (3, 4), (4, 4)]
    record = records.loads(records.Record.of(blunder).dumps())
    assert bots.review(record, count=500, top=1) == [worst]
    assert all(mistake.seat == 0 for mistake in bots.review(record, count=500, seats=[0]))


def test_review_of_a_duel_lists_the_worst_first():
    match, bot = duel.Match(duel.Rules(target=60), seed=1), bots.make("duel", "random", seed=1)
    while not match.is_over:
        match.play(bot.choose(match.view(match.turn)))
    losses = [mistake.loss for mistake in bots.review(match, count=2000, top=3)]
    assert len(losses) == 3
    assert losses == sorted(losses, reverse=True)


def test_review_names_bad_input(blunder):
    with pytest.raises(TypeError, match=r"records\.load"):
        bots.review("match.json")
    with pytest.raises(TrickbitError, match="seat"):
        bots.review(blunder, seats=[4])
    with pytest.raises(TrickbitError, match="top"):
        bots.review(blunder, top=0)


def test_the_score_and_the_eggs_weigh_a_certain_catch():
    view = kozel.View("7C QS JD AS KH 8H TD 9D", seat=1, history="QC", screened=True)

    def catch(**score):
        advice = bots.advise(view, start=kozel.Start(deal=2, **score), seed=1, count=1)
        return next(move.value for move in advice.moves if str(move.card) == "7C")

    assert (catch(), catch(eggs=1), catch(penalties=(10, 10))) == (4, 8, 2)


def test_the_view_of_a_match_brings_its_score():
    start = kozel.Start(deal=3, penalties=(10, 2), eggs=1)
    match = kozel.Match(seed=1, start=start)
    view = match.view(match.turn)
    advice = bots.advise(view, seed=1, count=1)
    assert advice == bots.advise(view.deal, start=start, seed=1, count=1)
    assert advice != bots.advise(view.deal, seed=1, count=1)
    with pytest.raises(TrickbitError, match="its own score"):
        bots.advise(view, start=start)


def test_in_duels_last_deal_a_value_above_zero_wins_the_match():
    match, greedy = duel.Match(duel.Rules(target=110), seed=1), bots.make("duel", "rules")
    signs = set()
    while not match.is_over:
        view = match.view(match.turn)
        for move in bots.advise(view, count=10**5).moves if len(view.hand) < 9 else ():
            rest = match.copy()
            rest.play(move.card)
            while not rest.is_over:
                rest.play(bots.advise(rest.view(rest.turn), count=10**5).best)
            assert (move.error, move.value > 0) == (0, rest.winner == view.seat)
            signs.add(move.value > 0)
        match.play(greedy.choose(view))
    assert signs == {True, False}
