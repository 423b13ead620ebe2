"""Helpers of the host's tests, and the client that they run in other processes."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

from trickbit import Table, duel, host, kozel

# A catch in deal 1 would otherwise end the match before a test has made its moves.
LASTING = kozel.Rules(first_catch_loses=False)
RULES = {
    "kozel": LASTING,
    "face up": kozel.Rules.preset("tula"),
    "choices": LASTING.replace(trump="leader", redeal_on_request=True),
    "duel": duel.Rules(target=400),
}


def step(table, rng=None):
    """One legal command, whose id is the version it was made on."""
    version, seat = table.version, table.turn
    legal = table.view(seat).legal()
    action = rng.choice(legal) if rng else legal[0]
    return seat, action, table.submit(seat, action, command_id=version, version=version)


def everything(table):
    snapshots = [table.snapshot(seat) for seat in range(table.seats)]
    return [(s.version, s.view.to_json(), s.updates, s.bots, s.resigned) for s in snapshots]


def start(*arguments):
    command = [sys.executable, str(Path(__file__)), *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def race(path, name, until):
    """Plays as fast as it can beside another process, and prints the versions that it won."""
    print("ready", flush=True)
    sys.stdin.readline()
    table = Table(duel.Rules(target=5000), path=path)
    while (snapshot := table.snapshot(0)).version < int(until):
        seat = snapshot.view.turn
        card = min(snapshot.view.hands[seat])
        with contextlib.suppress(host.Outdated):
            key, version = f"{name}{snapshot.version}", snapshot.version
            print(table.submit(seat, card, command_id=key, version=version).version)


def play_until_killed(path, report):
    """Notes each command before it is sent, and each answer once it is acknowledged."""
    store = host.Store(path)
    while True:
        waiting = store.tables(is_over=False)
        table = store.open(waiting[0].name) if waiting else store.create(f"t{len(store)}", "kozel")
        while not table.is_over:
            version, seat = table.version, table.turn
            card = table.view(seat).legal()[0]
            os.write(report, f"sent {table.name} {version} {seat} {card}\n".encode())
            table.submit(seat, card, command_id=version)
            hands = ",".join(str(table.view(s).hand.bits) for s in range(4))
            os.write(report, f"acknowledged {table.name} {version} {hands}\n".encode())


def killable(path):
    """Forks a player for each line of input, and kills it after that many seconds."""
    import signal
    import time

    for line in sys.stdin:
        child = os.fork()
        if child == 0:
            try:
                play_until_killed(path, sys.stdout.fileno())
            finally:
                os._exit(1)
        time.sleep(float(line))
        os.kill(child, signal.SIGKILL)
        print("dead", os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


def fill(path):
    """Plays until the file may grow no more, and goes on when it may."""
    import resource

    table = Table(LASTING, 1, path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, limits[1]))
    with contextlib.suppress(host.StoreError):
        while True:
            before = everything(table)
            step(table)
    assert everything(table) == before
    assert everything(Table(path=path)) == before
    resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    print(before[0][0], step(table)[2].version)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
