import json
import pickle
from itertools import repeat, tee

import pytest
from houses import any_house, any_match, play_on, rules_of

from model.kozel import Game
from model.matches import PRESETS, kozel_match
from trickbit import Card, Hand, IllegalMove, Suit, TrickbitError, events, kozel
from trickbit.kozel import Choice, Match, Reason, Rules, Start

GOOD = ["AD QC JS AS 7S 7H 8D 8C", "7C TS 8S 8H TD KC QS 9D", "AH TH 9S KD QH JC 9C 7D"]
GOOD += ["KS KH 9H QD JH JD AC TC"]
# Seat 0 has 11 points.
POOR = ["AD 7S 8S 7H 8H 7D 8D 9D", "7C TS QC JS AS TD KC QS", "AH TH 9S KD QH JC 9C 8C", GOOD[3]]
SIXES = [hand.replace("7", "6") for hand in GOOD]


def kinds(happened):
    return [type(event).__name__ for event in happened]


def against_model(house, rules, rng):
    deck = Game(house.ranks).deck
    shuffles = (
        [cards[seat::4] for seat in range(4)]
        for cards in (rng.sample(deck, len(deck)) for _ in repeat(0))
    )
    ours, theirs = tee(shuffles)
    match = Match(rules, deals=ours)

    def ask(seat, legal, score):
        found = match.turn, set(map(str, match.legal_actions())), list(match.penalties)
        assert found == (seat, legal, score), house
        match.play(action := rng.choice(sorted(legal)))
        return action

    score = kozel_match(house, theirs, ask)
    assert (list(match.penalties), match.winner) == (score, score.index(min(score))), house
    assert (match.turn, match.legal_actions(), match.phase) == (None, (), "over")
    return match


@pytest.mark.parametrize("name", PRESETS)
def test_presets_agree_with_the_model(name, rng):
    assert Rules.preset(name) == rules_of(PRESETS[name])
    for _ in range(25):
        against_model(PRESETS[name], Rules.preset(name), rng)


@pytest.mark.slow
def test_house_rules_agree_with_the_model(rng):
    matches = [against_model(h, rules_of(h), rng) for h in (any_house(rng) for _ in range(300))]
    after_eggs = {
        match.rules.eggs for match in matches if any(r.is_eggs for r in match.results[:-1])
    }
    assert after_eggs == {"double", "add", "nothing"}
    assert {kinds(match.events[-2:])[0] for match in matches} == {"DealEnded", "Fined"}


def test_a_catch_in_deal_one_loses_the_match():
    match = Match(Rules(first_lead_forced=False, first_bars_both=False), deals=[GOOD])
    match.play("QC")
    assert match.state.rules.catch_penalty == 12
    happened = match.play("7C")
    assert kinds(happened) == ["Played", "Caught", "DealEnded", "MatchWon"]
    assert happened[1] == events.Caught(0, (Card("QC"), Card("7C")), 0)
    assert (match.penalties, match.winner, match.state.caught_team) == ((12, 0), 1, 0)


@pytest.mark.parametrize(("eggs", "cost"), [("double", 16), ("add", 8)])
def test_waiting_eggs_raise_a_catch(eggs, cost):
    start = Start(deal=5, penalties=(1, 2), leader=0, eggs=2)
    match = Match(Rules(eggs=eggs), deals=[GOOD], start=start)
    assert (match.view(2).penalty_for(4), match.state.barred_teams) == (cost, (1,))
    match.play("QC")
    match.play("7C")
    assert match.results == (
        kozel.DealResult(5, 0, Suit.CLUBS, (0, 0), 0, (cost, 0), (1 + cost, 2), 0),
    )


def test_given_deals_face_the_check_and_a_rejected_one_leaves_only_a_count():
    other = [POOR[1], POOR[2], POOR[3], POOR[0]]
    first, second = (Match(seed=i, deals=[bad, GOOD]) for i, bad in enumerate((POOR, other)))
    assert kinds(first.events) == ["DealBegan", "Redealt", "TrumpSet", "PlayBegan"]
    assert (first.hands, first.state.screened) == (tuple(map(Hand, GOOD)), True)
    assert pickle.dumps(first.events) == pickle.dumps(second.events)
    for seat in range(4):
        assert pickle.dumps(first.view(seat)) == pickle.dumps(second.view(seat))


def test_on_request_asks_every_seat_and_tells_nobody_the_answers():
    rules = Rules(redeal_on_request=True)
    claimed, waived = (Match(rules, deals=[POOR, GOOD]) for _ in range(2))
    assert claimed.legal_actions() == (Choice.CLAIM, Choice.WAIVE)
    assert [claimed.view(seat).reasons for seat in range(4)] == [Reason.FEW_POINTS, 0, 0, 0]
    assert (claimed.view(1).leader, claimed.view(1).deal) == (None, None)
    assert claimed.play("claim") == waived.play("waive") == [events.Answered(0)]
    for seat in (1, 2, 3):
        assert pickle.dumps(claimed.view(seat)) == pickle.dumps(waived.view(seat))
        with pytest.raises(IllegalMove, match=r"no reason\. Legal: waive"):
            claimed.play("claim")
        claimed.play("waive"), waived.play("waive")
    assert (claimed.hands[0], claimed.phase) == (Hand(GOOD[0]), "redeal")
    assert (waived.hands[0], waived.phase, waived.state.screened) == (Hand(POOR[0]), "play", False)
    waived.play("AD")
    with pytest.raises(IllegalMove, match="after the first card"):
        waived.play("claim")


def test_at_the_limit_a_deal_stands_unscreened():
    match = Match(Rules(redeal_limit=1, redeal_penalty=2), deals=repeat(POOR))
    assert (match.hands[0], match.state.screened) == (Hand(POOR[0]), False)
    assert (match.penalties, match.view(0).dealer) == ((0, 2), 3)


@pytest.mark.parametrize("anew", [False, True])
def test_a_named_trump_outlasts_a_redeal_unless_it_is_chosen_anew(anew):
    match = Match(Rules(first_trump="jack", redeal_new_trump=anew), deals=[POOR, GOOD])
    assert (match.turn, match.phase, match.state, match.view(0).trump) == (2, "trump", None, None)
    with pytest.raises(IllegalMove, match="must name the trump"):
        match.play("AH")
    assert match.play(Suit.HEARTS)[:2] == (events.TrumpSet(Suit.HEARTS, 2, ()), events.Redealt())
    assert match.view(0).trump == (None if anew else Suit.HEARTS)
    if anew:
        match.play("trump:S")
    assert match.view(1).deal.known[2] == Hand("JC" if anew else "")


def test_face_up_cards_follow_the_written_order_and_become_public():
    deal = ["JS QC 6H AD AS 6S 8D 8C", *SIXES[1:]]
    match = Match(Rules.preset("shoha32"), deals=[deal], start=Start(deal=2))
    view = match.view(3)
    assert (view.trump, view.face_up) == (Suit.HEARTS, (Card("JS"), Card("QC"), Card("6H")))
    assert view.deal.known[0] == Hand("JS QC 6H")

    again = ["AS JS QC 6H AD 6S 8D 8C", *SIXES[1:]]
    tula = Match(Rules.preset("tula"), deals=[deal, again], start=Start(deal=2))
    assert (tula.state.trump, tula.view(0).redeals) == (Suit.SPADES, 0)


def test_unordered_hands_turn_up_each_ordinary_card_equally_often():
    rules, deal, start = Rules.preset("shoha32"), list(map(Hand, SIXES)), Start(deal=2)
    last = [Match(rules, seed, [deal], start=start).view(0).face_up[-1] for seed in range(1200)]
    assert set(last) == set(Hand("AD AS 6S 6H 8D 8C"))
    assert all(150 < last.count(card) < 250 for card in set(last))


def test_swapping_unseen_cards_changes_no_view(rng):
    def seen(match, seat):
        view = match.view(seat)
        return pickle.dumps((view, match.events)), json.dumps(view.to_json()), str(view), repr(view)

    swapped = [GOOD[0], GOOD[1].replace("KC", "9C"), GOOD[2].replace("9C", "KC"), GOOD[3]]
    for rules in (Rules(), Rules(redeal_on_request=True), Rules(trump="leader")):
        one, other = Match(rules, 1, [GOOD]), Match(rules, 2, [swapped])
        for _ in range(7):
            assert [seen(one, seat) == seen(other, seat) for seat in range(4)] == [1, 0, 0, 1]
            action = next(a for a in one.legal_actions() if a not in (Card("KC"), Card("9C")))
            one.play(action), other.play(action)


def test_a_view_agrees_with_the_true_hands(rng):
    for _ in range(60):
        match = play_on(any_match(rng, "kozel"), rng, rng.randrange(120))
        if deal := match.view(rng.randrange(4)).deal:
            assert deal.with_hands(match.hands) == match.state
            assert pickle.loads(pickle.dumps(deal)) == deal


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("CLAIM", Choice.CLAIM),
        ("trump:♥", Choice.HEARTS),
        ("бубны", Choice.DIAMONDS),
        (Suit.CLUBS, Choice.CLUBS),
        ("10h", Card("TH")),
        (14, Card("AC")),
    ],
)
def test_actions_are_read_as_people_type_them(text, action):
    assert Match.parse_action(text) == Match.parse_action(str(action)) == action


@pytest.mark.slow
def test_a_source_whose_deals_never_stand_is_given_up():
    with pytest.raises(TrickbitError, match="none of 100,000 deals"):
        Match(deals=repeat(list(map(Hand, POOR))))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Match(deals=[GOOD[:3]]), r"deals\[0\]: hands must have 4"),
        (lambda: Match(deals=[POOR, SIXES]), r"deals\[1\]: seat 0: .* not in this deck"),
        (lambda: Match(deals=[["AS", "TS", "KS", "9S"]]), "a whole hand has 8"),
        (lambda: Match(Rules(redeal=kozel.Redeal(min_points=31))), "no deal can satisfy"),
        (lambda: Match(Rules(redeal=kozel.Redeal(min_points=30))), "only one deal in"),
        (lambda: Match(start=Start(penalties=(12, 0))), "the match is over"),
        (lambda: Match(Rules.preset("shoha32"), start=Start(deal=3, eggs=1)), "eggs"),
        (lambda: Start(leader=2), "a card decides"),
        (lambda: Start(deal=2, eggs=2), "cannot come before"),
        (lambda: Match().play("pass"), "'pass' is not a card, a trump"),
    ],
)
def test_bad_input_is_refused_by_name(make, message):
    with pytest.raises(TrickbitError, match=message):
        make()
