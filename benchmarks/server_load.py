"""Loads `trickbit serve` on loopback, and prints the round trip of a move.

Half the tables play Kozel and half Duel. Every seat is a remote player with a stream of its own,
which moves a moment after its turn is pushed, and sends one command in twenty twice. Play begins
once all are seated. At the end the server is killed and started again, and each table must hold
exactly the moves acknowledged.

    python benchmarks/server_load.py                  # alone, and then beside 8 thinking bots
    python benchmarks/server_load.py --thinking 16    # only beside 16
    python benchmarks/server_load.py --page           # with presence and sentences, like the page
"""

import argparse
import asyncio
import contextlib
import gc
import json
import math
import random
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import numpy as np
import psutil

# Long enough that no match ends during a run.
GAMES = [("kozel", 4, {"target": 100}), ("duel", 2, {"target": 10_000})]
REPEATED = 0.05
HEADING = (
    "| beside | moves a second | round trip, median | 99th percentile "
    "| until pushed, 99th percentile |"
)


@dataclass
class Table:
    tokens: list[str]
    sent: dict[int, float] = field(default_factory=dict)  # by the version that the move makes
    acknowledged: list[tuple[int, str]] = field(default_factory=list)


@dataclass
class Run:
    client: aiohttp.ClientSession
    pause: float
    query: str
    seated: asyncio.Barrier
    deadline: float = math.inf
    cpu: float = 0  # the server's seconds during play
    trips: list[float] = field(default_factory=list)
    pushes: list[float] = field(default_factory=list)


@contextlib.asynccontextmanager
async def server(folder: str) -> AsyncIterator[aiohttp.ClientSession]:
    # All the players share one address here, so the limit on its rate is lifted.
    options = ["--port", "0", "--data", folder, "--rate", "1e6", "--pace", "0"]
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "trickbit", "serve", *options, stdout=asyncio.subprocess.PIPE
    )
    try:
        url = re.findall(r"http://[\d.:]+", (await process.stdout.readline()).decode())[0]
        async with aiohttp.ClientSession(
            url,
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(sock_read=60),
            raise_for_status=True,
        ) as client:
            yield client
    finally:
        process.kill()
        await process.wait()


def server_cpu() -> float:
    (process,) = psutil.Process().children()
    return sum(process.cpu_times()[:2])


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


async def call(client: aiohttp.ClientSession, route: str, body: Any, token: str = "") -> Any:
    method, headers = "POST" if body else "GET", bearer(token) if token else {}
    async with client.request(method, f"/api/{route}", json=body, headers=headers) as answer:
        return await answer.json()


async def move(run: Run, table: Table, token: str, state: dict[str, Any]) -> None:
    await asyncio.sleep(random.uniform(0, 2 * run.pause))
    if time.perf_counter() > run.deadline:
        return
    version, action = state["version"], random.choice(state["view"]["legal"])
    command = {"type": "play", "id": str(version), "version": version, "action": action}
    began = table.sent[version + 1] = time.perf_counter()
    update = await call(run.client, "seat/commands", command, token)
    run.trips.append(time.perf_counter() - began)
    table.acknowledged.append((update["version"], action))
    if (
        random.random() < REPEATED
        and await call(run.client, "seat/commands", command, token) != update
    ):
        raise SystemExit("a repeated command got another answer")


async def sit(run: Run, table: Table, token: str, moves: asyncio.TaskGroup) -> None:
    async with run.client.get(f"/api/seat/stream{run.query}", headers=bearer(token)) as stream:
        await run.seated.wait()
        version = -1
        async for line in stream.content:
            if line.startswith(b"data: "):
                state = json.loads(line[6:])
                if state["version"] == version:  # somebody came or went
                    continue
                version = state["version"]
                if began := table.sent.get(state["version"]):
                    run.pushes.append(time.perf_counter() - began)
                if state["view"]["legal"] and time.perf_counter() < run.deadline:
                    moves.create_task(move(run, table, token, state))


async def play(
    client: aiohttp.ClientSession, options: argparse.Namespace, thinking: int
) -> tuple[Run, list[Table]]:
    tables = []
    for number in range(options.tables):
        game, seats, rules = GAMES[number % 2]
        new = {"game": game, "rules": rules, "players": [{}] * seats}
        tables.append(Table((await call(client, "tables", new))["tokens"]))
    for _ in range(thinking):
        new = {"game": "duel", "rules": GAMES[1][2], "players": [{}, {"bot": "search"}]}
        token = (await call(client, "tables", new))["tokens"][0]
        await call(client, "seat/commands", {"type": "hand_over", "id": "away"}, token)
    query = "?live=true&lang=ru" if options.page else ""
    run = Run(client, options.pause, query, asyncio.Barrier(1 + sum(len(t.tokens) for t in tables)))
    async with asyncio.TaskGroup() as tasks:
        seats = [tasks.create_task(sit(run, t, token, tasks)) for t in tables for token in t.tokens]
        await run.seated.wait()
        run.deadline, before = time.perf_counter() + options.seconds, server_cpu()
        await asyncio.sleep(options.seconds + 2)  # the last pushes are still counted
        run.cpu = server_cpu() - before
        for seat in seats:
            seat.cancel()
    return run, tables


async def is_intact(client: aiohttp.ClientSession, table: Table) -> bool:
    state = await call(client, "seat", None, table.tokens[0])
    stored = [(update["version"], update["events"][0]["card"]) for update in state["updates"][1:]]
    return stored == sorted(table.acknowledged) and len(stored) == len(table.sent) > 0


async def measure(options: argparse.Namespace, thinking: int) -> str:
    """One run, as a row of the table."""
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        async with server(folder) as client:
            run, tables = await play(client, options, thinking)
        async with server(folder) as client:
            intact = sum([await is_intact(client, table) for table in tables])
    if intact != len(tables):
        raise SystemExit(f"after a kill, only {intact} tables hold exactly the moves acknowledged")
    moves = len(run.trips)
    if not thinking:
        print(f"The server's CPU for a move and its pushes: {1000 * run.cpu / moves:.2f} ms.")
    median, high = 1000 * np.percentile(run.trips, [50, 99])
    pushed = 1000 * np.percentile(run.pushes, 99)
    beside = f"{thinking} bots that always think" if thinking else "nothing else"
    rate = moves / options.seconds
    return f"| {beside} | {rate:.0f} | {median:.1f} ms | {high:.0f} ms | {pushed:.0f} ms |"


async def main(options: argparse.Namespace) -> None:
    rows = [await measure(options, thinking) for thinking in options.thinking]
    print(f"After a kill, all {options.tables} tables held exactly the moves acknowledged.\n")
    print(HEADING, "|---|--:|--:|--:|--:|", *rows, sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--pause", type=float, default=1, help="a player's mean seconds to move")
    parser.add_argument(
        "--thinking", type=int, nargs="+", default=[0, 8], help="tables of bots, for each run"
    )
    parser.add_argument("--page", action="store_true", help="follow live streams, in Russian")
    parser.add_argument("--folder", help="the disk to keep the tables on")
    with contextlib.suppress(ImportError, ValueError):
        import resource

        # Each stream takes a descriptor here and one in the server, which inherits the limit.
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        )
    gc.disable()  # a pause of the players would be counted as the server's
    asyncio.run(main(parser.parse_args()))
