"""The players' commands in Russian. No English is left, and programs see no difference."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from trickbit import bots, duel, kozel, piquet, records

SAMPLE = Path(__file__).parents[1] / "samples" / "record-v1-kozel.json"
HAND, QUICK = "Дт Вп Тт 9т Тп Кч 8ч 10б", ("--count", 1, "--seed", 1)
RUNS = [
    ("check", "Тч 10ч Кч 9ч 8ч Дч Вч 7б", "-t", "ч"),
    ("check", "Дт Дп Дч Дб 7п 8п 7ч 8ч"),
    ("check", "Дт Дп"),
    ("check", "Дт Жп"),
    ("check", "Дт Дт"),
    ("score", "Тп 10п Вб Кп"),
    ("score", "Дт 7т"),
    ("score", "-g", "duel", "9ч Кб"),
    ("odds",),
    ("advise", HAND, "--played", "7п Кп Тп 8п", "--score", "10:4", *QUICK),
    ("advise", HAND, "--played", "7п Кп 9п 8п"),
    ("advise", HAND, "--played", "7п 7ч Тп 8п Кч 9ч Тч 7б 9б 9п"),
    ("review", SAMPLE, "--count", 1),
    ("replay", SAMPLE),
    ("replay", "нет такого"),
    ("review", SAMPLE, "--seat", 4),
]


def english(text):
    """The Latin words of a screen, but for names, options and the lines that quote a command."""
    text = re.sub(r"(?m)^.*trickbit [a-z]+ .*$|--[a-z-]+", "", text)
    names = {"Anna", "Vera", "Gleb", "trickbit", "Enter", "rules", "RJ", "BJ"}
    return set(re.findall("[A-Za-z]+", text)) - names


@pytest.mark.parametrize("arguments", RUNS, ids=lambda arguments: arguments[0])
def test_only_the_words_change(cli, arguments):
    russian = cli(*arguments, "--lang", "ru")
    assert re.search("[а-я]", russian.out + russian.err)
    assert not english(russian.out + russian.err)
    assert russian.code == cli(*arguments).code
    assert cli(*arguments, "--json", "--lang=ru")[:2] == cli(*arguments, "--json")[:2]


@pytest.mark.parametrize(
    ("game", "rule"), [("kozel", "target=4"), ("duel", "target=30"), ("piquet", "deals=4")]
)
def test_a_whole_match_and_its_score_sheet(cli, tmp_path, game, rule):
    moves = [rank + suit for rank in "23456789ВДКТ" for suit in "тпчб"] if game == "duel" else []
    typed = ["помощь", "совет", "счет", "ерунда", *(moves or ["1"] * 300)]
    options = ("--data", tmp_path, "--bot", "rules", "--seed", 1, "--think-ms", 1, "--set", rule)
    played = cli("--lang", "ru", "play", game, *options, stdin="\n".join(typed))
    sheet = cli("replay", tmp_path / f"last-{game}.json", "--lang", "ru")
    assert (played.code, sheet.code) == (0, 0)
    assert not english(played.out + sheet.out)
    assert not re.search(r"Вы \w+(ет|ёт|ит)\b", played.out + sheet.out)
    assert "You" in cli("replay", tmp_path / f"last-{game}.json").out


@pytest.mark.parametrize("game", [kozel, duel, piquet])
def test_a_seat_without_a_name_has_its_number(cli, game):
    match = game.Match(seed=1)
    for _ in range(30):
        match.play(bots.make(match.game, "rules", seed=1).choose(match.view(match.turn)))
    out = cli("replay", "-", "--lang", "ru", stdin=records.Record.of(match, host=True).dumps()).out
    assert "Игрок 0" in out
    assert not english(out)


@pytest.mark.parametrize(
    ("variables", "options", "word"),
    [
        ({"LANG": "ru_RU.UTF-8"}, (), "взятку"),
        ({"LANG": "ru_RU.UTF-8"}, ("--lang", "en"), "takes"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, (), "takes"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:ru"}, (), "взятку"),
        ({"LANG": "de_DE.UTF-8"}, (), "takes"),
    ],
)
def test_the_locale_chooses_unless_the_option_does(cli, monkeypatch, variables, options, word):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert word in cli("score", "AS 10S JD KS", *options).out.lower()


def test_an_unknown_language_is_bad_input(cli):
    assert cli("odds", "--lang", "xx") == (
        2,
        "",
        "trickbit: unknown language 'xx': choose from en, ru\n",
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("advise", "не хватает аргумента"),
        ("advise Дт --eggs много", "такое значение для --eggs не подходит"),
        ("advise Дт --eggs 200", "0<=x<=100"),
        ("advise Дт --barred мы", "us|them|both|nobody"),
        ("advise Дт --plaid 7п", "параметра --plaid нет; возможно, нужен --played"),
        ("advise Дт -z", "параметра -z нет\n"),
        ("advise Дт --played", "после --played нужно значение"),
        ("advise Дт --json=1", "--json пишется без значения"),
        ("odds лишнее", "лишние аргументы"),
        ("chek", "укажите одну из команд: demo, check"),
        ("", "укажите одну из команд"),
        ("odds --set target=x", "target: нужно целое число"),
        ("replay -", "строка 1, столбец 1: ошибка в JSON\n"),
    ],
)
def test_a_mistaken_command_line(cli, line, words):
    russian = cli("--lang", "ru", *line.split(), stdin="запись")
    assert (russian.code, russian.out) == (2, "")
    assert cli("--lang", "en", *line.split(), stdin="запись").code == 2
    assert words in russian.err
    assert not re.search("Error|Usage|Try|Invalid|Missing|required|range", russian.err)


@pytest.mark.parametrize(("preset", "ranks"), [("default", "9 8 7."), ("tula", "9 8 6.")])
def test_the_help_at_the_table_lists_the_decks_own_ranks(cli, tmp_path, preset, ranks):
    options = ("--data", tmp_path, "--bot", "rules", "--seed", 1, "--preset", preset)
    out = cli("--lang", "ru", "play", "kozel", *options, stdin="помощь\n").out
    assert f"Старшинство в масти: Т 10 К {ranks}" in " ".join(out.split())


def test_a_resigned_duel_has_no_line_for_the_cards_left(cli, tmp_path):
    played = cli("--lang", "ru", "play", "duel", "--data", tmp_path, stdin="сдаться\nда\n")
    for out in (played.out, cli("--lang", "ru", "replay", tmp_path / "last-duel.json").out):
        assert ("баллы победителя" in out, "оставшиеся" in out) == (True, False)


def test_help(cli):
    out = cli("advise", "--help", "--lang", "ru").out
    assert all(word in out for word in ("Вызов:", "Параметры:", "[обязательно]", "Штрафные"))
    assert "Провести турнир" in cli("--lang", "ru", "--help").out
    assert "Usage:" in cli("advise", "--help").out


@pytest.mark.parametrize(("encoding", "card"), [("cp1251", "карта, Вб:"), ("ascii", "card, JD,")])
def test_a_console_without_suit_signs_or_without_russian(encoding, card):
    variables = {"LANGUAGE": "ru", "LC_ALL": "ru_RU.UTF-8", "PYTHONIOENCODING": encoding}
    command = [sys.executable, "-m", "trickbit", "score", "AS 10S JD KS"]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, check=True)
    assert card in done.stdout.decode(encoding)
