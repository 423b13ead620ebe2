import re
import sys

import pytest

from trickbit import Table, duel, piquet, records


@pytest.fixture
def play(cli, tmp_path):
    def run(game, *options, typed=()):
        stdin = "".join(f"{line}\n" for line in typed)
        return cli("play", game, "--data", tmp_path, "--think-ms", 2, *options, stdin=stdin)

    return run


def stored(tmp_path, game):
    with Table(path=tmp_path / "play.sqlite", name=game) as table:
        return table.version, table.view(0)


def test_a_whole_kozel_match_with_every_choice(play, tmp_path):
    house = ["target=4", "trump=leader", "first_catch_loses=no", "redeal_on_request=yes"]
    options = ["--redeal=min_points=20", *(f"--set={option}" for option in house)]
    result = play("kozel", "--seed", 2, "--bot", "rules", *options, typed=["hint", "1"] * 200)
    match = records.load(tmp_path / "last-kozel.json").replay()
    assert (result.code, match.is_over) == (0, True)
    assert f"{['Your', 'The other'][match.winner]} team won the match." in result.out
    assert "Penalties: {}-{}.".format(*match.penalties) in " ".join(result.out.split())
    assert result.out.count("Re-deal:") == sum(result.redeals for result in match.results) > 0
    assert re.search(r"Hint: (waive|claim)", result.out)


def test_a_whole_duel_from_the_second_seat(play, tmp_path):
    cards = [rank + suit for rank in "23456789TJQKA" for suit in "cshd"]
    result = play("duel", "--seat", 1, "--set", "target=40", typed=["help", "hint", *cards])
    match = records.load(tmp_path / "last-duel.json").replay()
    assert f"The match stands at {match.points[1]}-{match.points[0]}." in result.out
    assert re.search(rf"\ntotal +{match.payout}\n", result.out)
    assert "Your reply to" in result.out


def test_only_legal_cards_are_numbered_and_no_hidden_card_shows(play, tmp_path):
    out = play("kozel", "--seed", 3, "--bot", "rules", typed=["quit"]).out
    view = stored(tmp_path, "kozel")[1]
    hand, marks = re.search(r"(Hand: .*)\n(Play: .*)", out).groups()
    marked = {hand[mark.start() :].split()[0] for mark in re.finditer(r"\(", marks)}
    assert marked == {card.show() for card in view.legal()} != set(hand.split()[1:])
    assert not any(card.show() in out for card in view.deal.unseen)


def test_mistakes_are_explained_and_change_nothing(play, tmp_path):
    play("kozel", "--seed", 3, "--bot", "rules")
    version, view = stored(tmp_path, "kozel")
    wrong = min(view.hand - view.legal())
    out = play("kozel", typed=[wrong, "99", "claim", "help", "score", "resign", "no"]).out
    assert "A♦ was led, and you must follow diamonds." in out
    assert "'99' is no move here" in out
    assert "after the first card" in out
    assert stored(tmp_path, "kozel")[0] == version


def test_quit_resume_resign_and_start_again(play, tmp_path):
    options = ("--set", "target=500", "--bot", "random")
    assert "The match is saved" in play("duel", *options, typed=["quit"]).out
    before = stored(tmp_path, "duel")
    assert "Resuming Duel against the random bot" in play("duel").out
    assert "Resuming" in play("duel", *options).out
    assert play("duel", "--set", "target=9").code == 2
    for bad in (("--bot", "nobody"), ("--seat", 2), ("--seed", 2**64), ("--seed", -1)):
        assert play("duel", "--new", *bad).code == 2
    assert stored(tmp_path, "duel") == before

    assert "Resuming" not in play("duel", "--new", "--bot", "random").out
    assert stored(tmp_path, "duel")[1].rules == duel.Rules()
    assert "The bot won the match." in play("duel", typed=["resign", "yes"]).out
    assert records.load(tmp_path / "last-duel.json").resigned == 0
    assert "Resuming" not in play("duel").out


def test_a_line_that_is_not_text_is_asked_for_again_at_either_prompt(play, monkeypatch):
    lines = iter([b"\xff", b"resign", b"\xff", b"yes"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines).decode())
    out = play("duel", "--bot", "random").out
    assert out.count("That is not text") == 2
    assert "The bot won the match." in out


def test_cards_in_words_and_why_one_is_ambiguous(play, tmp_path):
    record = records.Record.of(duel.Match(seed=1)).to_json()
    rank, suit = next(c for c in record["deals"][0]["hands"][0].split() if c[0] in "789")
    name = {"C": "крестей", "S": "пик", "H": "червей", "D": "бубей"}[suit]
    result = play("duel", "--seed", 1, "--bot", "random", typed=["ТS", f"{rank} {name}"])
    assert "a Cyrillic Т among Latin cards" in result.out
    assert rank + suit in map(str, stored(tmp_path, "duel")[1].history)


def test_a_bot_of_ones_own_is_named_again_to_resume(play, tmp_path, monkeypatch):
    (tmp_path / "lowest_bot.py").write_text(
        "class Lowest:\n"
        "    def __init__(self, rules, seed, last=False):\n"
        "        self.place = -last\n"
        "    def choose(self, view):\n"
        "        return list(view.legal())[self.place]\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    own = ("--bot", "lowest_bot:Lowest,last=true")
    out = play("duel", "--seed", 1, *own).out
    assert "against the Lowest bot" in out
    assert out.endswith(" ".join(own) + "\n")
    with Table(path=tmp_path / "play.sqlite", name="duel") as table:
        view = table.view(0)
    assert view.history == (duel.Match(seed=1).legal_actions()[-1],)
    assert "Give that as --bot" in play("duel").err
    assert "Resuming" in play("duel", *own, typed=[min(view.hand), max(view.hand)]).out
    assert len(stored(tmp_path, "duel")[1].history) == 5
    for bad in ("lowest_bot:Nobody", "lowest_bot:Lowest,colour=red", "builtins:object"):
        assert play("duel", "--new", "--bot", bad).code == 2


def test_a_discard_may_be_typed_on_one_line(play, tmp_path):
    out = play("piquet", "--seed", 1, "--bot", "rules", typed=["1 2 3 4 5 6", "1 2", "1, 2 3"]).out
    assert "Not allowed: you may put out at most 5, and that makes 6." in out
    assert "up to 3 more" in out
    assert "Now draw." in out
    assert len(stored(tmp_path, "piquet")[1].discards) == 5


def test_a_refused_line_has_its_reason_and_puts_nothing_out(play, tmp_path):
    own, other = (list(hand) for hand in piquet.Match(seed=3).hands)
    typed = [
        f"{own[0]} {other[0]}",
        f"{own[0]} {own[0]}",
        f"{own[0]} show",
        f"{own[1]} draw",
        "1 2",
    ]
    out = play("piquet", "--seed", 3, "--bot", "rules", typed=typed).out
    assert re.findall(r"Not allowed: (.*)\.", out) == [
        f"you do not hold {other[0].show()}",
        f"you named {own[0].show()} twice",
        "only draw may follow the cards",
        "play one card at a time",
    ]
    view = stored(tmp_path, "piquet")[1]
    assert (list(view.discards), view.phase) == ([own[1]], "play")


def test_piquet_says_how_each_card_is_known(play):
    out = play("piquet", "--seed", 3, "--bot", "rules", typed=["help", "1 draw", "1"]).out
    assert "Theirs: A♠ 8♠ 7♠ 7♦  (from the talon's top five, which elder sees)" in out
    assert re.search(r"Out: +\S+  \(your discard\)", out)
    assert all(words in out for words in ("end your discard", "both see it", "carte blanche"))


def test_a_resigned_partie_is_not_settled(play, tmp_path):
    assert "no payout and no rubicon" in play("piquet", typed=["resign", "yes"]).out
    view = stored(tmp_path, "piquet")[1]
    assert (view.winner, view.won, view.rubicon) == (1, None, False)


def test_a_resigned_duel_pays_on_the_score_sheet(play, cli, tmp_path):
    play("duel", typed=["resign", "yes"])
    assert re.search(r"\ntotal +0\n", cli("replay", tmp_path / "last-duel.json").out)
