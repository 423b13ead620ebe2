"""The command, over real sockets."""

import contextlib
import json
import runpy
import signal
import socket
import sys
from pathlib import Path

import pytest
from serving import PATIENCE, bearer

pytestmark = pytest.mark.slow


@contextlib.contextmanager
def follow(server, token, since=-1):
    route = f"/api/seat/stream?since={since}"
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
