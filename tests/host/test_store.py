import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from hosting import RULES, everything, start, step

from trickbit import Table, TrickbitError, duel, host
from trickbit.host import _database, _referee, _sqlite, _store

SAMPLE = Path(__file__).parents[1] / "samples" / "store-v1.sqlite"
KILLS = int(os.environ.get("TRICKBIT_KILLS", 25))
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, signals and resource limits")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tables.db"


@pytest.fixture
def store(file):
    with host.Store(file) as store:
        yield store


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_reopened_table_is_the_same_and_knows_its_ids(rules, file, rng):
    with Table(rules, path=file) as table:
        sent = [step(table, rng) for _ in range(60)]
        before = everything(table)
    with Table(rules, path=file) as table:
        for version, (seat, action, update) in enumerate(sent):
            assert table.submit(seat, action, command_id=version, version=version) == update
        assert everything(table) == before
    with pytest.raises(host.StoreError, match="closed"):
        step(table)


def test_reopening_with_other_terms_is_refused(file):
    with pytest.raises(host.NoSuchTable, match="no file"):
        Table(path=file)
    assert not file.exists()
    Table("duel", 1, file).close()
    with pytest.raises(TrickbitError, match="other rules"):
        Table(duel.Rules(target=5), path=file)
    with pytest.raises(TrickbitError, match="this seed"):
        Table("duel", 2, file)
    with pytest.raises(host.NoSuchTable, match="'second'"):
        Table(path=file, name="second")
    with Table(path=file) as table:
        assert table.view(0).hand == duel.Match(seed=1).hands[0]


def test_tables_are_created_listed_and_deleted(store):
    odd = "'; DROP TABLE tables; -- стол"
    first = store.create(odd, "kozel", data={"a": 1})
    second = store.create("b", "duel", bots={0: "rules", 1: "rules"})
    with pytest.raises(host.TableExists):
        store.create("b", "kozel", data={"lost": True})
    first.resign(0, command_id="same"), second.hand_over(0, command_id="same")
    assert (len(store), store.count(is_over=False), odd in store, "c" in store) == (
        2,
        1,
        True,
        False,
    )
    assert [(t.name, t.version, t.data) for t in store.tables()] == [
        ("b", 1, {}),
        (odd, 1, {"a": 1}),
    ]
    assert [t.name for t in store.tables(is_over=True)] == [odd]
    assert [t.name for t in store.tables(bot_on_turn=True)] == ["b"]
    assert (store.tables(idle_for=60), len(store.tables(limit=1))) == ([], 1)
    assert store.open("b") is second
    store.delete("b")
    with pytest.raises(host.NoSuchTable):
        store.delete("b")
    assert store.create("b", "duel").version == 0
    with pytest.raises(host.NoSuchTable, match="deleted"):
        second.resign(0, command_id="stale")


def test_many_threads_on_many_tables_lose_nothing(store, file, monkeypatch):
    monkeypatch.setattr(_store, "CACHED", 3)
    shared = store.create("shared", "duel")

    def play(number):
        store.create(name := f"t{number}", "duel")
        shared.update_data({name: number})
        with pytest.raises(host.TableExists):
            store.create(name, "duel")
        for _ in range(10):
            step(store.open(name))

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(play, range(12)))
    with host.Store(file) as again:
        assert again.open("shared").data == {f"t{n}": n for n in range(12)}
        assert [again.open(f"t{n}").version for n in range(12)] == [10] * 12


@pytest.mark.slow
def test_opening_ten_thousand_tables_replays_only_the_one_asked_for(file, monkeypatch):
    with Table("duel", path=file) as table:
        step(table), step(table)
    sql(
        file,
        "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)"
        " INSERT INTO tables SELECT i, 't' || i, game, version, is_over, bot_on_turn, updated,"
        " data, opening FROM n, tables",
    )
    sql(
        file,
        "INSERT INTO commands SELECT id, c.version, command FROM tables, commands c WHERE id > 1",
    )
    replayed, replay = [], _referee.Referee.replay
    monkeypatch.setattr(_referee.Referee, "replay", lambda *a: replayed.append(replay(*a)))
    with host.Store(file) as store:
        assert (len(store), len(store.tables()), replayed) == (10_000, 10_000, [])
        assert store.open("t7777").version == len(replayed) == 2


@pytest.mark.slow
@posix
def test_kills_lose_and_double_nothing(file, rng):
    last_sent, hands, versions, acknowledged = None, {}, {}, 0
    with start("killable", file) as child:
        for kill in range(10 * KILLS):
            if kill >= KILLS and acknowledged >= KILLS:
                break
            print(rng.uniform(0, 0.08 if kill < KILLS else 1), file=child.stdin, flush=True)
            while (words := child.stdout.readline().split())[0] != "dead":
                name, version = words[1], int(words[2])
                if words[0] == "sent":
                    assert version == versions.get(name, 0)
                    last_sent = name, version, int(words[3]), words[4]
                else:
                    versions[name], hands[name] = version + 1, words[3]
                    acknowledged += 1
            assert words[1] == "-9"
            if last_sent is None:
                continue
            name, version, seat, card = last_sent
            with Table(path=file, name=name) as table:
                assert table.version in (versions.get(name, 0), version + 1)
                if table.version == versions.get(name) and name in hands:
                    assert ",".join(str(table.view(s).hand.bits) for s in range(4)) == hands[name]
                assert table.submit(seat, card, command_id=version).version == version + 1
                assert table.version == version + 1
                if versions.get(name) != version + 1:
                    versions[name] = version + 1
                    hands.pop(name, None)
    assert acknowledged >= KILLS
    with host.Store(file) as store:
        assert {name: store.open(name).version for name in versions} == versions
    assert sql(file, "PRAGMA integrity_check") == [("ok",)]


@posix
def test_a_file_that_cannot_grow_acknowledges_nothing_more(file):
    with start("fill", file) as child:
        before, after = map(int, child.stdout.read().split())
    with Table(path=file) as table:
        assert table.version == after == before + 1 > 1


def test_a_full_disk_changes_nothing_and_the_retry_works(store):
    table, writer = store.create("t", duel.Rules(target=9000)), store._database.file._writer
    writer.execute("PRAGMA max_page_count = 1")

    def play_on():
        nonlocal before
        while True:
            before = table.to_bytes()
            step(table)

    before = None
    with pytest.raises(host.StoreError, match="full"):
        play_on()
    with pytest.raises(host.StoreError, match="full"):
        store.create("u", "duel", data={"x": "y" * 9000})
    assert (table.to_bytes(), len(store)) == (before, 1)
    writer.execute("PRAGMA max_page_count = 1000")
    assert step(table)[2].version == Table.from_bytes(before).version + 1


@pytest.mark.parametrize("committed", [False, True])
def test_ctrl_c_around_the_commit_of_a_new_deal(store, file, monkeypatch, committed):
    table, append = store.create("t", "duel"), _database.Row.append
    for _ in range(53):
        step(table)

    def interrupted(*arguments):
        if committed:
            append(*arguments)
        raise KeyboardInterrupt

    seat, card = table.turn, table.view(table.turn).legal()[0]
    with monkeypatch.context() as patch:
        patch.setattr(_database.Row, "append", interrupted)
        with pytest.raises(KeyboardInterrupt):
            step(table)
    assert table.version == 53 + committed
    assert table.submit(seat, card, command_id=53).version == 54
    with Table(path=file, name="t") as reopened:
        assert everything(reopened) == everything(table)


@pytest.mark.slow
def test_two_processes_create_and_play_one_table(file):
    with start("race", file, "a", 200) as first, start("race", file, "b", 200) as second:
        for child in (first, second):
            child.stdout.readline()
        for child in (first, second):
            print(file=child.stdin, flush=True)
        won = [int(word) for child in (first, second) for word in child.stdout.read().split()]
    assert (first.returncode, second.returncode) == (0, 0)
    assert sorted(won) == list(range(1, 201))


def test_the_loser_of_a_race_takes_the_winners_deal(file, monkeypatch):
    with Table("duel", path=file) as ours, Table(path=file) as theirs:
        for _ in range(53):
            step(ours)
        append, answers = _database.Row.append, []

        def overtaken(*arguments):
            monkeypatch.undo()
            answers.append(step(theirs))
            return append(*arguments)

        monkeypatch.setattr(_database.Row, "append", overtaken)
        assert [step(ours)] == answers
        assert everything(ours) == everything(theirs)


def test_a_locked_file_is_reported_and_can_still_be_read(store, file, monkeypatch):
    table = store.create("t", "duel")
    monkeypatch.setattr(_sqlite, "WAIT_SECONDS", 0)
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(host.StoreError, match="locked"):
            step(table)
        assert table.version == 0
    assert step(table)[2].version == 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("PRAGMA user_version = 3", "format version 3"),
        ("PRAGMA application_id = 0", "another program"),
        ("DELETE FROM commands WHERE version = 1", "lost commands"),
        ("UPDATE commands SET command = '[' WHERE version = 2", "command 2 of table 'main'"),
        ("UPDATE tables SET data = '[]'", "data of table 'main' is damaged"),
        ("UPDATE tables SET opening = '{}'", "table 'main' is damaged"),
    ],
)
def test_a_damaged_or_foreign_store_is_refused(file, damage, message):
    with Table("kozel", path=file) as table:
        step(table), step(table)
    sql(file, damage)
    with pytest.raises(host.StoreError, match=message), Table(path=file) as table:
        table.to_bytes()


def test_other_files_are_left_alone(file, tmp_path):
    file.write_text("notes\n" * 100)
    for path in (file, tmp_path, tmp_path / "no" / "folder"):
        with pytest.raises(host.StoreError, match=path.name):
            host.Store(path)
    assert file.read_text() == "notes\n" * 100


@posix
def test_only_its_owner_can_read_the_store(store, file):
    store.create("t", "kozel")
    assert {path.stat().st_mode & 0o077 for path in file.parent.iterdir()} == {0}


def test_the_sample_still_reads(file):
    shutil.copy(SAMPLE, file)
    with host.Store(file) as store:
        assert {t.name: t.version for t in store.tables()} == {"kozel": 40, "duel": 60}
        assert [store.open(name).view(0).number for name in ("kozel", "duel")] == [2, 2]
        assert step(store.open("kozel"))[2].version == 41
