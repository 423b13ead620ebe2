"""What the matches of every game must do alike."""

import copy
import json
import pickle
import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from houses import any_match, play_on

from trickbit import Card, IllegalMove, TrickbitError, events
from trickbit._games import GAMES
from trickbit.records import Record


def facts(match):
    return tuple(match.events), match.hands, match.turn, match.actions, match.results


def play_lowest(match, until=lambda match: False):
    while not match.is_over and not until(match):
        match.play(match.legal_actions()[0])
    return match


def some_deals(game, n):
    """Deals that stood, as the text of each packet."""
    records = (Record.of(game.Match(seed=seed), host=True).to_json() for seed in range(n))
    deals = (record["deals"][0] for record in records)
    return [[*deal["hands"], *filter(None, [deal.get("talon")])] for deal in deals]


def second_deal(game):
    """A start that leaves out the first deal, whose rules may end a match at once."""
    return game.Start(deal=2)


def test_copies_go_on_alike_and_apart(game, rng):
    for _ in range(15):
        match = play_on(any_match(rng, game.name), rng, rng.randrange(90))
        before = facts(match)
        twins = [match.copy(), copy.copy(match), copy.deepcopy(match)]
        twins.append(pickle.loads(pickle.dumps(match)))
        assert len({facts(play_lowest(twin)) for twin in twins}) == 1
        assert facts(match) == before


def test_copies_share_the_deals_still_to_come(game):
    deals = some_deals(game, 40)
    match = game.Match(deals=(deal for deal in deals))
    pickled = pickle.loads(pickle.dumps(game.Match(deals=deals)))
    assert len({facts(play_lowest(twin)) for twin in (match.copy(), match, pickled)}) == 1


def test_copies_in_threads_get_the_same_deals(game):
    def slow_source():
        for deal in some_deals(game, 40):
            time.sleep(0.002)
            yield deal

    match = game.Match(deals=slow_source())
    with ThreadPoolExecutor(4) as pool:
        assert len(set(map(facts, pool.map(play_lowest, [match.copy() for _ in range(4)])))) == 1


def test_deals_are_read_only_as_needed_and_then_shuffling_takes_over(game):
    source = iter(some_deals(game, 1) * 2)
    match = game.Match(seed=1, deals=source, start=second_deal(game))
    assert source.__length_hint__() == 1
    assert len(play_lowest(match).results) >= 2
    alone = game.Match(seed=1, deals=some_deals(game, 1), start=second_deal(game))
    assert play_lowest(alone).results[0] == match.results[0]
    assert alone.results != match.results


@pytest.mark.parametrize("fault", [TrickbitError, KeyboardInterrupt])
def test_a_failing_source_of_deals_changes_nothing(game, fault):
    first, second = some_deals(game, 2)

    class Source:
        items = iter([first, None, second])

        def __iter__(self):
            return self

        def __next__(self):
            if (item := next(self.items)) is None and fault is KeyboardInterrupt:
                raise fault
            return ["AS"] if item is None else item

    match = game.Match(deals=Source(), start=second_deal(game))
    while True:
        before, action = facts(match), match.legal_actions()[0]
        try:
            match.play(action)
        except fault:
            break
    assert (facts(match), match.number) == (before, 2)
    match.play(action)
    assert list(map(str, match.hands)) == second[: match.seats]


def test_a_source_of_deals_cannot_reach_into_the_match(game):
    def source():
        yield some_deals(game, 1)[0]
        for call in (lambda: match.view(0), lambda: match.play("AS"), match.copy):
            with pytest.raises(TrickbitError, match="waiting for its next deal"):
                call()
        reached.append(True)

    reached = []
    match = game.Match(seed=1, deals=source(), start=second_deal(game))
    assert play_lowest(match).is_over
    assert reached


def test_a_match_that_was_never_initialised_raises(game):
    match = game.Match.__new__(game.Match)
    for call in (lambda: match.view(0), lambda: match.play(Card("AS")), lambda: match.events):
        with pytest.raises(TrickbitError):
            call()
    assert match.legal_actions() == match.results == ()


def test_refusals_name_the_card_and_the_legal_ones_and_change_nothing(game):
    match = game.Match(seed=np.uint8(5))
    before, card = facts(match), min(match.hands[match.turn - 1])
    with pytest.raises(IllegalMove, match=f"{card}.*{match.legal_actions()[0]}"):
        match.play(card)
    for bad in (None, 1.5, 64, 68, -1, 2**70, "", "AS KS", True):
        with pytest.raises((TrickbitError, TypeError)):
            match.play(bad)
    for seat in (-1, 4):
        with pytest.raises(TrickbitError, match="seat"):
            match.view(seat)
    if hasattr(match, "state"):
        match.state.play(match.legal_actions()[0])
    assert facts(match) == before
    play_lowest(match, until=lambda match: isinstance(match.legal_actions()[0], Card))
    match.play(np.int64(match.legal_actions()[0]))
    assert facts(match) != before
    with pytest.raises(IllegalMove, match="the match is over"):
        play_lowest(match).play(card)


def test_the_other_games_rules_are_refused(game):
    other = next(other for other in GAMES.values() if other is not game)
    for wrong in ({"rules": other.Rules()}, {"start": other.Start()}, {"deals": 5}):
        with pytest.raises(TypeError, match=next(iter(wrong))):
            game.Match(**wrong)


def test_seeds_are_independent_and_global_randomness_is_untouched(game):
    before, make = (random.getstate(), np.random.get_state()[1].tolist()), game.Match
    one, two = make(seed=1), make(seed=2)
    while not (one.is_over or two.is_over):
        one.play(one.legal_actions()[0]), two.play(two.legal_actions()[0])
    assert facts(play_lowest(one)) == facts(play_lowest(make(seed=1))) != facts(play_lowest(two))
    assert make().hands != make().hands
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_events_add_up_and_everything_prints(game, rng):
    for _ in range(3):
        match = any_match(rng, game.name)
        happened = list(match.events)
        while True:
            views = [match.view(np.int64(seat)) for seat in range(match.seats)]
            assert [bool(v.legal()) for v in views] == [v.seat == match.turn for v in views]
            view = rng.choice(views)
            assert json.loads(json.dumps(view.to_json()))["hand"] == list(map(str, view.hand))
            if match.is_over or not view.history or rng.random() < 0.1:
                assert repr(view.hand) in repr(view) or repr(view.deal) in repr(view)
                assert all(card.show() in str(view) for card in view.hand)
                assert f"{game.name}.Match: deal {match.number}" in repr(match)
            if match.is_over:
                break
            happened += match.play(rng.choice(views[match.turn].legal()))
        assert isinstance(match.events, Sequence)
        assert list(match.events) == happened == list(pickle.loads(pickle.dumps(match.events)))
        ended = [event.result for event in happened if isinstance(event, events.DealEnded)]
        assert tuple(ended) == match.results
        assert match.winner is None or happened[-1] == events.MatchWon(match.winner)
        assert all(str(event).endswith(".") and json.dumps(event.to_json()) for event in happened)


def test_an_actions_text_is_among_the_legal_actions(game, rng):
    for _ in range(10):
        match = play_on(any_match(rng, game.name), rng, rng.choice([0, 0, 1, 5, 20]))
        if match.is_over:
            continue
        view = pickle.loads(pickle.dumps(match.view(match.turn)))
        actions = [*map(str, match.rules.deck), *map(str, match.legal_actions()), "hearts", "x"]
        for action in [*actions, *map(str.lower, actions), *range(64), None]:
            try:
                match.copy().play(action)
                is_legal = True
            except (TrickbitError, TypeError):
                is_legal = False
            assert (action in match.legal_actions()) == (action in view.legal()) == is_legal
        legal = match.legal_actions()
        assert (legal.index(str(legal[-1])), legal.count(str(legal[0]))) == (len(legal) - 1, 1)
        assert {legal} == {tuple(legal)}


def test_views_share_the_results_of_earlier_deals(game):
    match = play_lowest(game.Match(seed=1, start=second_deal(game)), lambda match: match.results)
    assert match.view(0).results is match.view(1).results
