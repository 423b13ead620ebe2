"""The command, over real sockets."""

import contextlib
import inspect
import json
import runpy
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from server_fixtures import need_extras
from serving import PATIENCE, Api, Server, bearer

from trickbit import TrickbitError
from trickbit._base.language import speaks_english
from trickbit.cli._serve import serve
from trickbit.host import Store

httpx2 = need_extras()

from trickbit.server import _run, create_app  # noqa: E402

pytestmark = pytest.mark.slow


@contextlib.contextmanager
def follow(server, token, since=-1, more=""):
    route = f"/api/seat/stream?since={since}{more}"
    with server.api.client.stream("GET", route, headers=bearer(token)) as stream:
        assert stream.status_code == 200
        lines = stream.iter_lines()
        yield (json.loads(line[6:]) for line in lines if line.startswith("data: "))


def test_each_seat_is_pushed_its_own_state_until_the_match_ends(server):
    api = server.api
    tokens = api.table()
    with follow(server, tokens[0]) as first, follow(server, tokens[1]) as second:
        assert [next(first), next(second)] == [api.state(token) for token in tokens[:2]]
        update = api.step(tokens)
        for stream, token in ((first, tokens[0]), (second, tokens[1])):
            assert next(stream) == api.state(token) | {"updates": [update]}
        api.send(tokens[3], "resign", "enough")
        assert [state["resigned"] for state in first] == [3]


def test_a_stream_misses_and_repeats_no_update(server):
    token, _ = server.api.table("duel", rules={"target": 200}, players=[{}, {"bot": "random"}])
    with follow(server, token, since=0) as stream:
        server.api.send(token, "hand_over", "away", bot="random")
        pushed = [update for state in stream for update in state["updates"]]
    assert pushed == server.api.state(token)["updates"][1:]


def test_a_live_stream_tells_who_is_connected_and_goes_on_into_a_rematch(server):
    api = server.api
    tokens = api.table("duel", move_seconds=600)
    spectator = api.call("seat/spectator", tokens[0])["token"]

    def told(stream):
        state = next(stream)
        clock_runs = state["seconds_left"] is not None
        return state["version"], state["connected"], state["spectators"], clock_runs

    with follow(server, spectator, more="&live=true&lang=ru") as watching:
        assert told(watching) == (0, [False, False], 1, False)
        with follow(server, tokens[1]) as released:
            assert "connected" not in next(released)
            while (now := told(watching))[1] == [False, False]:
                pass  # the clock starts with the request, a moment before the stream does
            assert now == (0, [False, True], 1, True)
            api.send(tokens[0], "resign", "enough")
            assert [state["version"] for state in released] == [1]
        assert told(watching) == (1, [False, True], 1, False)
        assert told(watching) == (1, [False, False], 1, False)
        api.send(tokens[1], "rematch", "again")
        assert "Игрок 1" in next(watching)["updates"][0]["events"][0]["text"]
        with follow(server, tokens[0]) as brief:
            next(brief)
            assert told(watching)[1] == [True, False]
        assert told(watching)[1] == [False, False]


def test_a_seat_has_eight_streams_at_most_and_a_closed_one_is_freed(server):
    tokens = server.api.table("duel")

    def status():
        with server.api.client.stream("GET", "/api/seat/stream", headers=bearer(tokens[0])) as one:
            return one.status_code

    with contextlib.ExitStack() as streams:
        for token in [tokens[0]] * 8 + [tokens[1]]:
            stream = streams.enter_context(follow(server, token))
            streams.callback(stream.close)
            next(stream)
        assert status() == 429
    server.api.wait(tokens[0], lambda _: status() == 200)


def test_a_large_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        line.sendall(b"POST /api/tables HTTP/1.1\r\nHost: a\r\nContent-Length: 999999999\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.1 413"


def test_a_header_without_end_closes_the_connection(server):
    line = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    with line, pytest.raises(ConnectionError):
        line.sendall(b"GET / HTTP/1.1\r\nLong: " + b"a" * 64_000_000)
    server.api.call("catalogue")


def test_a_token_in_the_wrong_place_is_not_logged(server):
    token = server.api.table()[0]
    assert token not in server.api.client.get(f"/seat/{token}").text
    assert server.api.client.get(f"/api/seat?token={token}").status_code == 401
    assert server.log.read_text() == ""


def test_a_port_in_use_is_named(server, tmp_path, capsys):
    from trickbit.cli import main

    with pytest.raises(SystemExit, match="2"):
        main(["serve", "--port", str(server.port), "--data", str(tmp_path)])
    assert f"cannot listen on 127.0.0.1, port {server.port}" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_open_streams_and_the_tables_outlive_it(server):
    token = server.api.table()[0]
    with follow(server, token) as stream:
        before = next(stream)
        server.process.send_signal(signal.SIGINT)
        assert list(stream) == []
    server.process.communicate(timeout=PATIENCE)
    assert server.process.returncode == 130
    assert server.log.read_text() == "trickbit: interrupted\n"
    server.log.write_text("")
    server.start()
    assert server.api.state(token) == before


def test_the_example_bot_plays_a_match(server):
    play = runpy.run_path(Path(__file__).parents[2] / "examples" / "remote_bot.py")["play"]
    players = [{}, *[{"bot": "random"}] * 3]
    token = server.api.table(rules={"target": 2, "redeal_on_request": True}, players=players)[0]
    assert play(f"{server.url}/#seat/{token}")["winner"] in (0, 1)


def test_a_connection_that_reads_no_answers_is_closed(server):
    request = b"GET /api/catalogue HTTP/1.1\r\nHost: a\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        line.sendall(request * 50)
        answers = b""
        while answers.count(b"HTTP/1.1 ") < 50:
            answers += (more := line.recv(1 << 16))
            assert more
        with pytest.raises(ConnectionError):
            line.sendall(request * 1_000_000)
    server.api.call("catalogue")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_does_not_wait_for_a_bot_or_a_hint(tmp_path):
    with Server(tmp_path, "--pace", "0", "--think-ms", "3600000") as server:
        api = Api(httpx2.Client(base_url=server.url, timeout=PATIENCE))
        api.send(api.table("duel", players=[{}, {"bot": "search"}])[0], "hand_over", "away")
        token, _ = api.on_turn(api.table("duel"))
        with ThreadPoolExecutor() as pool, contextlib.closing(api.client):
            hint = pool.submit(api.client.get, "/api/seat/hint", headers=bearer(token))
            time.sleep(0.5)
            server.process.send_signal(signal.SIGINT)
            server.process.communicate(timeout=PATIENCE)
            assert hint.exception() or hint.result().status_code == 503
    assert (server.process.returncode, server.log.read_text()) == (130, "trickbit: interrupted\n")


@pytest.mark.parametrize("command", [["serve", "--port", "0"], ["play"]])
def test_a_damaged_store_is_one_line_and_exit_code_1(cli, tmp_path, command):
    path = tmp_path / ("play.sqlite" if command == ["play"] else "tables.sqlite")
    with Store(path) as store:
        store.create("kozel", "kozel")
    data = path.read_bytes()
    path.write_bytes(data[:4096] + bytes(len(data) - 4096))
    code, out, err = cli(*command, "--data", tmp_path)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert "malformed" in err


@pytest.mark.parametrize("option", [{"think_ms": 1e8}, {"pace": 1e18}, {"rate": 1e-320}])
def test_settings_that_could_not_be_served_are_refused(tmp_path, option):
    with pytest.raises(TrickbitError, match=next(iter(option))):
        create_app(tmp_path, **option)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_listening_everywhere_takes_ipv4_too():
    with _run.listen("::", 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1]), PATIENCE).close()


def test_a_proxy_on_this_computer_is_believed_whatever_the_environment_says(tmp_path, monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "")
    table = {"game": "duel", "players": [{}, {}]}
    with (
        Server(tmp_path, "--rate", "0.001") as server,
        httpx2.Client(base_url=server.url) as client,
    ):
        statuses = [
            client.post("/api/tables", json=table, headers={"X-Forwarded-For": name}).status_code
            for name in ("192.0.2.1", "192.0.2.2", "192.0.2.1")
        ]
    assert statuses == [201, 201, 429]


def test_the_command_and_the_application_have_the_same_defaults():
    command, application = (inspect.signature(each).parameters for each in (serve, create_app))
    for name in ("max_tables", "rate", "think_ms", "pace"):
        assert command[name].default == application[name].default


def test_a_russian_terminal_is_greeted_in_russian_and_leaves_the_requests_alone(
    cli, tmp_path, monkeypatch
):
    spoken = []
    monkeypatch.setattr(_run, "run", lambda app, listener: spoken.append(speaks_english()))
    out = cli("--lang", "ru", "serve", "--port", 0, "--data", tmp_path).out
    assert out.startswith("Откройте http://127.0.0.1:")
    assert "Столы хранятся" in out
    assert spoken == [True]
    with _run.listen("127.0.0.1", 0) as taken:
        refused = cli("serve", "--lang", "ru", "--port", taken.getsockname()[1], "--data", tmp_path)
    assert "уже занят" in refused.err
