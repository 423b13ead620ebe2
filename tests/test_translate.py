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
    Table,
    TrickbitError,
    _games,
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
    assert "5 обычных карт червовой масти (Т♥ 10♥ К♥ 9♥ 8♥)" in translate(evidence, "ru")
    hand = Hand("QC JS AH TD KD RJ")
    assert Hand(translate(hand, "ru")) == hand
    assert translate(hand, "ru") == "Д♣ В♠ Т♥ К♦ 10♦ RJ"


def test_the_highest_trumps_are_listed_from_the_top():
    rules = kozel.Rules(redeal=kozel.Redeal(top_trumps=True))
    (evidence,) = kozel.explain("7C QC QS QH AS AH 8D 9D", rules=rules)
    assert "(7♣ Q♣ Q♠ Q♥)" in evidence.sentence


def test_the_legal_actions():
    table = Table("kozel", seed=7)
    assert translate(table.view(table.turn).legal(), "ru") == "Т♦"
    assert translate(table.view((table.turn + 1) % 4).legal(), "ru") == ""
    assert translate((Card("TH"), piquet.Choice.DRAW), "ru") == "10♥ draw"


def test_a_tables_refusals_take_names():
    table, names = Table("kozel", seed=7, bots={1: "rules"}), ["Аня", "Боря", "Вера", "{Глеб}"]

    def refusal(command, *arguments):
        with pytest.raises(TrickbitError) as raised:
            command(*arguments, command_id=1)
        with pytest.raises(TrickbitError, match="a name for each seat"):
            translate(raised.value, "ru", names[:1])
        return translate(raised.value, "ru", names)

    assert refusal(table.submit, 2, "AD") == "сейчас ходит {Глеб}, а не Вера"
    assert refusal(table.submit, 3, "2S").startswith("{Глеб} не может сыграть 2♠: ")
    assert refusal(table.take_back, 2) == "Вера и так играет без бота"
    table.hand_over(3, command_id="away")
    assert refusal(table.submit, 3, "AD").startswith("{Глеб}, за вас играет бот")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (kozel.Rules(), "Вариант: Обычный. Штрафных до проигрыша: 12. Козырь: трефы. Команда"),
        (kozel.Rules(redeal=None, first_leader="TS"), "Играть с пересдачей: нет."),
        (kozel.Rules(redeal=kozel.Redeal(min_points=10)), "если очков на руке меньше: 10."),
        (kozel.Rules(ranks="6TJQKA", first_trump="jack"), "Колода: 6 10 В Д К Т в каждой масти."),
        (kozel.Rules.preset("tula").replace(first_trump=None, eggs="add"), "на 2 больше."),
        (duel.Rules(target=100), "Очков для победы: 100."),
        (piquet.Rules(deals=4), "Сдач в партии: 4."),
    ],
)
def test_a_score_sheet_gives_the_rules_in_words(rules, words):
    sheet = translate(Table(rules, seed=1).record(), "ru")
    assert words in " ".join(sheet.split())
    assert not re.search("[A-Za-z]", sheet)


@pytest.mark.parametrize("name", ["kozel", "duel", "piquet"])
def test_every_option_has_a_label(name):
    game = _games.named(name)
    options = game.Rules().to_dict()
    assert {*options, *options.get("redeal", ())} - {"game"} <= set(game.ScoreSheet.labels)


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
