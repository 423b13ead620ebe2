"""Being listed is enough: a game is hosted, stored, recorded, replayed, played and entered."""

import pickle

import pytest
from hosting import everything, step

from trickbit import Table, bots, host, records
from trickbit.arena import arena


def played_out(table, rng):
    while not table.is_over:
        step(table, rng)
    return table


def test_it_is_hosted_and_saved(game, rng, tmp_path):
    with host.Store(tmp_path / "tables") as store:
        table = store.create("one", game.name)
        for _ in range(5):
            step(table, rng)
        halfway = Table.from_bytes(table.to_bytes())
        assert everything(halfway) == everything(table)
        before = everything(played_out(table, rng))
    with Table(path=tmp_path / "tables", name="one") as reopened:
        assert everything(reopened) == before

    assert halfway.hand_over(1, command_id="away").events == (host.HandedOver(1, game.usual_bot),)
    halfway.resign(0, command_id="enough")
    view = halfway.view(0)
    assert (view.is_over, view.winner, view.legal()) == (True, 1 - view.rules.side(0), ())


def test_it_is_recorded_and_replayed(game, rng, cli, tmp_path):
    table = played_out(Table(game.name, seed=rng.getrandbits(32)), rng)
    table.record(players=[f"P{seat}" for seat in range(table.seats)]).save(tmp_path / "match.json")
    match = records.load(tmp_path / "match.json").replay()
    assert (match.results, match.winner) == (table.view(0).results, table.winner)
    assert table.record(host=True).events == table.events(0)

    summary = cli("replay", tmp_path / "match.json", "--json").json
    assert (summary["winner"], len(summary["results"])) == (match.winner, len(match.results))
    sheet = cli("replay", tmp_path / "match.json").out
    assert f"Deal {match.number}\n" in sheet
    assert ("is drawn" if match.winner is None else " won.") in sheet


def test_it_is_played_in_the_terminal(game, cli, tmp_path):
    cards = [str(card) for card in game.Rules().deck]
    typed = ["help", "hint", "score", "nonsense", *["1", *cards] * 100]
    options = ["--data", tmp_path, "--seed", 1, "--bot", "random", "--think-ms", 1]
    if hasattr(game.Rules(), "target"):
        options += ["--set", f"target={min(game.Rules().target, 60)}"]
    result = cli("play", game.name, *options, stdin="\n".join(typed))
    assert (result.code, result.err) == (0, "")
    assert all(words in result.out for words in ("Hint: ", "is no move here", "Not allowed: "))
    match = records.load(tmp_path / f"last-{game.name}.json").replay()
    assert match.is_over
    assert ("is drawn" if match.winner is None else "won the match") in result.out


@pytest.mark.parametrize("unit", ["match", "deal"])
def test_it_is_entered_in_the_arena(game, unit):
    results = arena(game.name, ["random", "random"], 3, unit=unit, workers=1)
    assert [played.forfeit for played in results.games] == [None] * 6
    for first, second in zip(results.games[::2], results.games[1::2], strict=True):
        # Both bots have the same seeds, so the second game is the first from the other side.
        assert (first.score + second.score, first.margin + second.margin) == (1, 0)


def test_its_matches_are_simulated(game, cli):
    figures = cli("simulate", game.name, "--matches", "-n", 8, "--seed", 1, "--json").json
    assert 0 < sum(figures["wins"]) <= 1 <= figures["mean_deals"] <= figures["most_deals"]


def test_each_of_its_bots_plays_legally_and_pickles(game):
    for name in bots.names(game.name):
        bot = bots.make(game.name, name, seed=1, count=2)
        twin, match = pickle.loads(pickle.dumps(bot)), game.Match(seed=2)
        while not match.is_over and len(match.actions) < 12:
            view = match.view(match.turn)
            assert bot.choose(view) == twin.choose(view) in view.legal()
            match.play(bot.choose(view))
