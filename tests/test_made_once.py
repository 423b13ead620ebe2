"""A second `__init__` changes nothing, and what could not be read back is not stored."""

import dataclasses
import functools
import inspect
import pickle
from contextlib import suppress
from importlib import import_module

import pytest

from trickbit import Table, TrickbitError, duel, host, kozel, piquet
from trickbit._games import GAMES
from trickbit.records import Record

PACKAGES = [*GAMES, "arena", "bots", "events", "host", "records", "tricks"]
FROZEN = {
    kind
    for package in PACKAGES
    for name, kind in inspect.getmembers(import_module(f"trickbit.{package}"), inspect.isclass)
    if dataclasses.is_dataclass(kind) and dataclasses.fields(kind) and name[0] != "_"
}


@pytest.mark.parametrize("kind", sorted(FROZEN, key=str), ids=lambda kind: kind.__qualname__)
def test_no_public_dataclass_is_made_again(kind):
    names = [field.name for field in dataclasses.fields(kind) if field.init]
    value = object.__new__(kind)
    for name in names:
        object.__setattr__(value, name, "first")
    with pytest.raises(TypeError, match="already made"):
        value.__init__(**dict.fromkeys(names, "second"))
    assert {getattr(value, name) for name in names} == {"first"}


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_no_match_record_or_table_is_made_again(game):
    match, other = game.Match(seed=1), game.Match(seed=2)
    match.play(match.legal_actions()[0])
    for made, arguments in [
        (match, (None, 2)),
        (match, (None, 2, [1])),
        (Record.of(match, host=True), (Record.of(other, host=True).to_json(),)),
        (Table(game.name, 1), (game.name, 2)),
    ]:
        before = pickle.dumps(made)
        with pytest.raises(TypeError, match="already made"):
            made.__init__(*arguments)
        assert pickle.dumps(made) == before


def test_no_piquet_state_or_view_is_made_again():
    state, other = (piquet.State(piquet.Match(seed=seed).hands) for seed in range(2))
    for value, twin in [(state, other), (state.view(0), other.view(1))]:
        before = repr(value)
        with pytest.raises(TypeError, match="already made"):
            value.__init__(**twin._arguments())
        assert repr(value) == before


def test_a_store_is_not_opened_again(tmp_path):
    with host.Store(tmp_path / "a") as store:
        store.create("one", "duel")
        with pytest.raises(TypeError, match="already made"):
            store.__init__(tmp_path / "b")
        assert "one" in store


def test_a_preset_stays_as_it_is():
    with suppress(TypeError):
        kozel.Rules.preset("default").__init__(ranks="6TJQKA")
    assert kozel.Match().rules.ranks == "789TJQKA"


def with_a_field(base):
    return dataclasses.make_dataclass("Club", [("club", str, "ours")], bases=(base,), frozen=True)


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        *[(with_a_field(game.Rules)(), None) for game in GAMES.values()],
        (kozel.Rules(redeal=with_a_field(kozel.Redeal)()), None),
        (duel.Rules(), with_a_field(duel.Start)()),
    ],
    ids=lambda value: type(value).__name__,
)
def test_options_that_could_not_be_read_back_are_refused(tmp_path, rules, start):
    with host.Store(tmp_path / "tables") as store:
        for keep in (
            lambda: Table(rules, start=start),
            lambda: store.create("one", rules, start=start),
            lambda: Record.of(GAMES[rules.game].Match(rules, start=start)),
        ):
            with pytest.raises(TrickbitError, match=r"cannot be stored.*club"):
                keep()
        assert len(store) == 0


def test_a_subclass_with_no_new_field_is_reopened(tmp_path):
    class Named(kozel.Rules):
        title = "Thursday"

    for version in range(2):
        with Table(Named(target=6), 1, tmp_path / "table") as table:
            assert (table.version, table.rules.target) == (version, 6)
            table.submit(table.turn, table.view(table.turn).legal()[0], command_id=version)


def test_data_too_deep_to_read_back_is_refused():
    nested = functools.reduce(lambda inner, _: [inner], range(199), 0)
    assert Table.from_bytes(Table("duel", data={"a": nested}).to_bytes()).data == {"a": nested}
    with pytest.raises(TrickbitError, match="200 deep"):
        Table("duel", data={"a": [nested]})


def test_a_table_too_large_to_read_back_is_not_saved(monkeypatch):
    monkeypatch.setattr(host._log, "MOST_BYTES", 100)
    with pytest.raises(TrickbitError, match="can be read back"):
        Table("duel").to_bytes()
