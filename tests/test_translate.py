"""`trickbit.translate`."""

import asyncio
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from trickbit import (
    Card,
    Hand,
    TrickbitError,
    bots,
    duel,
    events,
    kozel,
    piquet,
    records,
    translate,
)
from trickbit._base.language import speaking, tr


@pytest.mark.parametrize(
    ("points", "words"),
    [(0, "0 очков"), (2, "2 очка"), (11, "11 очков"), (14, "14 очков"), (21, "21 очко")],
)
def test_plurals(points, words):
    taken = events.TrickTaken(0, (Card("QC"), Card("TH")), 1, points)
    assert translate(taken, "ru", ["Аня", "{Боря}"]) == f"{{Боря}} берёт взятку Д♣ 10♥: {words}."


@pytest.mark.parametrize("game", [kozel, duel, piquet])
def test_all_that_a_match_reports(game):
    match, bot = game.Match(seed=2), bots.make(game.Rules.game, "random", seed=1)
    advice = bots.advise(match.view(match.turn), count=1)
    while not match.is_over:
        match.play(bot.choose(match.view(match.turn)))
    for value in (*match.events, *match.results, advice):
        assert translate(value, "en") == str(value)
        assert not re.search("[A-Za-z]", re.sub("[RB]J", "", translate(value, "ru_RU.UTF-8")))
    assert "Сдача 1\n" in translate(records.Record.of(match), "ru")


def test_an_error_is_translated_with_its_place_and_stays_english():
    with pytest.raises(TrickbitError) as raised:
        kozel.State(["AS 7H", "KS 8H", "9S 9H", "TS TH"], history="AS 8H")
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert translate(error, "ru").endswith(
            "2: игрок 1 не может сыграть 8♥: заход был с Т♠, и нужно класть пики. Можно: К♠"
        )
        assert str(error).startswith("card 2 of the history: seat 1 cannot play 8H")


def test_evidence_and_cards():
    (evidence,) = kozel.explain("AH TH KH 9H 8H QH JH 7D")
    assert "5 обычных карт червовой масти (Т♥ К♥ 10♥ 9♥ 8♥)" in translate(evidence, "ru")
    hand = Hand("QC JS AH TD KD RJ")
    assert Hand(translate(hand, "ru")) == hand
    assert translate(hand, "ru") == "Д♣ В♠ Т♥ К♦ 10♦ RJ"


def test_bad_input():
    with pytest.raises(TrickbitError, match="unknown language 'fr'"):
        translate(Card("QC"), "fr")
    with pytest.raises(TypeError, match="no words for 5"):
        translate(5, "ru")
    with pytest.raises(TrickbitError, match="a name for each seat"):
        translate(events.PlayBegan(3), "ru", ["Аня"])


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("names", ["Ann", [None, None], {0: "Ann"}, 5])
def test_names_that_are_no_list_of_names_are_refused(names, language):
    with pytest.raises(TypeError, match="names must be a list"):
        translate(events.PlayBegan(1), language, names)


def test_each_thread_and_task_keeps_its_own_language():
    both = Barrier(2)

    def in_a_thread(language):
        with speaking(language):
            both.wait()
            word = tr("hint")
            both.wait()
        return word

    async def in_a_task(language):
        with speaking(language):
            await asyncio.sleep(0)
            return tr("hint")

    async def tasks():
        return await asyncio.gather(in_a_task("ru"), in_a_task("en"))

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(in_a_thread, ["ru", "en"])) == ["совет", "hint"]
    assert asyncio.run(tasks()) == ["совет", "hint"]
