"""Piquet's stored forms: a record, and the planes of an observation."""

import random
from pathlib import Path

import numpy as np

from piquet_deals import dealt, play_on
from trickbit import Hand, envs, piquet, records

SAMPLE = Path(__file__).parents[1] / "samples" / "record-v1-piquet.json"


def test_the_sample_record_is_read_and_written_alike():
    record = records.load(SAMPLE)
    match = record.replay()
    assert (len(match.results), match.results[0].blanche, match.won) == (4, (10, 0), (0, 141))
    assert records.Record.of(match).dumps() == SAMPLE.read_text("utf-8")


def test_an_observation_tells_what_the_view_does():
    hands = "JC 8C 7C AS KS JS AH QH JH 8H 9D 8D", "KC QC TC TS 7S TH 9H 7H AD QD JD TD"
    discards = "8C 7C KS 9D 8D", "7S 9H 7H"
    state = piquet.State(hands, "9S 8S KH 9C KD QS AC 7D", discards=discards, history="AH")
    seen = envs.decode(envs.observe(state.view(1)))
    assert (seen["held"], seen["discards"]) == (state.hands[1], Hand(discards[1]))
    assert (seen["known"], seen["table"]) == (Hand("KH QH JH 8H"), Hand("AH"))
    assert seen["set_own"] == Hand("TC TS TH TD QC QS QD")
    facts = "points_own", "points_other", "exchanged_other", "sequence_length", "set_answer", "turn"
    assert [seen[name] for name in facts] == [17, 10, 5, 4, 3, 0]


def test_an_observation_is_the_same_whatever_the_hidden_cards():
    rng = random.Random(1)
    for number in range(40):
        view = play_on(rng, dealt(rng, number), number).view(number // 2 % 2)
        twin = view.sample(number).view(view.seat)
        assert np.array_equal(envs.observe(twin), envs.observe(view))
