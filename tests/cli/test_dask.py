import json
import os
import signal
import subprocess
import sys
import time

import pytest

from trickbit.arena import arena
from trickbit.dataset import dataset

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


class Killer:
    """A progress callback that kills one of the cluster's workers, once, while it has work."""

    def __init__(self, client):
        self.client, self.killed = client, None

    def __call__(self, done, total):
        if self.killed or not done:
            return
        if busy := [worker for worker, tasks in self.client.processing().items() if tasks]:
            (self.killed,) = self.client.run(os.getpid, workers=busy[:1]).values()
            os.kill(self.killed, getattr(signal, "SIGKILL", signal.SIGTERM))
            # No later call may find the dead worker listed, or its successor still on the way.
            wait_until(lambda: busy[0] not in self.client.nthreads())
            self.client.wait_for_workers(2)


def wait_until(condition):
    while not condition():
        time.sleep(0.05)


def test_a_killed_worker_changes_no_result(client):
    options = {"game": "kozel", "bots": ["search,count=64", "rules"], "pairs": 60, "unit": "deal"}
    executor, killer = client.get_executor(pure=False), Killer(client)
    results = arena(**options, executor=executor, progress=killer)
    assert killer.killed not in (None, *client.run(os.getpid).values())
    assert results == arena(**options, workers=1)


def test_a_killed_worker_changes_no_shard(client, tmp_path):
    executor, killer = client.get_executor(pure=False), Killer(client)
    shards = dataset("kozel", tmp_path / "a", 300, shard_size=5, executor=executor, progress=killer)
    assert killer.killed
    alone = dataset("kozel", tmp_path / "b", 300, shard_size=5, workers=1)
    assert [path.read_bytes() for path in shards] == [path.read_bytes() for path in alone]


def test_the_commands_take_a_scheduler(client, cli, tmp_path):
    words = "arena", "duel", "rules", "random", "-n", "3", "--json"
    scheduler = "--scheduler", client.scheduler.address
    with distributed.get_task_stream(client) as stream:
        assert cli(*words, *scheduler).json == cli(*words, "-j1").json
        assert cli("dataset", "kozel", "-n", "4", "-o", str(tmp_path), *scheduler).code == 0
    assert len(stream.data) == 4


def test_a_lost_scheduler_is_one_line(tmp_path):
    card, journal = tmp_path / "scheduler.json", tmp_path / "journal"
    serve = (
        "distributed.cli.dask_scheduler --host 127.0.0.1 --port 0 --dashboard-address 127.0.0.1:0"
    )
    with subprocess.Popen([sys.executable, "-m", *serve.split(), "--scheduler-file", card]) as lost:
        try:
            wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
            address = json.loads(card.read_text())["address"]
            words = f"trickbit arena duel rules random --scheduler {address} --journal".split()
            command = subprocess.Popen(
                [sys.executable, "-m", *words, journal], stderr=subprocess.PIPE, text=True
            )
            wait_until(lambda: journal.exists() or command.poll() is not None)
        finally:
            lost.kill()
    assert command.communicate()[1].splitlines() == [
        f"trickbit: waiting for a worker to join {address}",
        f"trickbit: lost the Dask scheduler at {address}",
    ]
    assert command.returncode == 1


@pytest.mark.parametrize("address", ["foo://", "", "tcp://127.0.0.1"])
def test_a_malformed_address_is_bad_input(cli, address):
    result = cli("arena", "duel", "rules", "random", "--scheduler", address)
    assert (result.code, "HOST:PORT" in result.err) == (2, True)


def test_a_client_is_not_mistaken_for_an_executor(client):
    with pytest.raises(TypeError, match="get_executor"):
        arena("duel", ["rules", "random"], executor=client)
