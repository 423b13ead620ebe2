import sys
import threading

import pytest

from trickbit import TrickbitError
from trickbit.host import Store, StoreError


def step(table):
    table.submit(table.turn, table.view(table.turn).legal()[0], command_id=table.version)


def test_a_backup_is_one_whole_file_even_during_play(tmp_path):
    (tmp_path / "copies").mkdir()
    copy = tmp_path / "copies" / "backup.sqlite"
    with Store(tmp_path / "tables.sqlite") as store:
        table = store.create("friday", "duel", seed=1)
        step(table)
        player = threading.Thread(target=lambda: [step(table) for _ in range(30)])
        player.start()
        for _ in range(3):
            before = table.version
            store.backup(copy)
            assert list(copy.parent.iterdir()) == [copy]
            assert sys.platform == "win32" or copy.stat().st_mode & 0o077 == 0
            with Store(copy) as restored:
                assert before <= restored.open("friday").version <= table.version
        player.join()


def test_a_backup_does_not_overwrite_a_store_in_use(tmp_path):
    with Store(tmp_path / "a") as store, Store(tmp_path / "b") as other:
        other.create("kept", "duel")
        for name in "ab":
            with pytest.raises(TrickbitError, match="in use"):
                store.backup(tmp_path / name)
        with pytest.raises(StoreError, match="nowhere"):
            store.backup(tmp_path / "nowhere" / "c")
        assert "kept" in other
    with pytest.raises(StoreError, match="closed"):
        store.backup(tmp_path / "c")


def test_a_backup_replaces_only_an_earlier_backup_unless_it_is_told_to(tmp_path):
    notes, earlier = tmp_path / "notes.json", tmp_path / "earlier #1.sqlite"
    notes.write_text("{}")
    with Store(tmp_path / "a") as store, Store(tmp_path / "b") as other:
        for _ in range(2):  # a backup of no tables, and then one with a table
            store.backup(earlier)
            store.create(f"t{len(store)}", "duel")
        store.backup(earlier)
        other.create("t0", "duel")
        kept = {path: path.read_bytes() for path in (notes, earlier)}
        for source, path in ((store, notes), (other, earlier), (store, tmp_path)):
            with pytest.raises(TrickbitError, match="overwrite=True"):
                source.backup(path)
        assert {path: path.read_bytes() for path in kept} == kept
        for suffix in ("-wal", "-shm", "-journal"):
            with pytest.raises(TrickbitError, match="in use"):
                store.backup(tmp_path / f"a{suffix}", overwrite=True)
        store.backup(notes, overwrite=True)
    with Store(notes) as restored:
        assert len(restored) == 2
