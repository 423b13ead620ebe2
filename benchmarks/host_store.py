"""What the host's store costs. It prints a Markdown table.

Give it a folder on the disk to measure; by default it uses the temporary one.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from trickbit import Table, kozel
from trickbit.host import Store


def script(seed: int) -> list[tuple[int, object]]:
    match = kozel.Match(seed=seed)
    while not match.is_over:
        match.play(match.legal_actions()[0])
    return list(match.actions)


def play(table: Table, actions: list[tuple[int, object]]) -> None:
    for number, (seat, action) in enumerate(actions):
        table.submit(seat, action, command_id=number)


def seconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def main(path: Path) -> None:
    actions = script(1)
    print("| measure | result |\n|---|--:|")

    def rate(what: str, tables: list[Table], threads: int) -> None:
        with ThreadPoolExecutor(threads) as pool:
            took = seconds(lambda: list(pool.map(play, tables, [actions] * len(tables))))
        print(f"| commands a second, {what} | {len(tables) * len(actions) / took:,.0f} |")

    rate("in memory", [Table("kozel", 1) for _ in range(200)], 1)
    with Store(path) as store:
        rate("on disk, one thread", [store.create(f"a{n}", "kozel", seed=1) for n in range(3)], 1)
        tables = [store.create(f"b{n}", "kozel", seed=1) for n in range(64)]
        rate("on disk, 64 tables on 64 threads", tables, 64)
        with ThreadPoolExecutor(64) as pool:
            names = [f"c{n}" for n in range(10_000 - len(store))]
            list(pool.map(lambda name: store.create(name, "kozel").name, names))
    opening = seconds(lambda: Store(path).close())
    print(f"| opening a store of 10,000 tables | {1000 * opening:.1f} ms |")
    with Store(path) as store:
        replay = seconds(lambda: store.open("b7").view(0))
    print(f"| first view of a stored table of {len(actions)} commands | {1000 * replay:.1f} ms |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as folder:
        main(Path(folder) / "tables.db")
