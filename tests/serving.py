"""A real `trickbit serve` on loopback, in a process that a test may kill."""

import re
import subprocess
import sys
import time

PATIENCE = 60  # seconds; only a failing test waits so long


class Server:
    def __init__(self, folder, *options):
        self.folder, self.options, self.port = folder, options, 0
        self.log = folder / "server.log"

    def start(self):
        """Starts it, on the same port as before if it has run already."""
        command = [sys.executable, "-m", "trickbit", "serve", "--port", str(self.port)]
        command += ["--data", str(self.folder), *self.options]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.port = found[0], int(found[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    __enter__ = start

    def __exit__(self, *error):
        if self.process.returncode is None:
            self.kill()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Api:
    """The routes, over an HTTP client. `heard` keeps the text of every answer."""

    def __init__(self, client):
        self.client, self.heard = client, []

    def call(self, route, token=None, body=None, status=200):
        method, headers = "GET" if body is None else "POST", bearer(token) if token else {}
        answer = self.client.request(method, f"/api/{route}", json=body, headers=headers)
        self.heard.append(answer.text)
        assert answer.status_code == status, answer.text
        return answer.json()

    def table(self, game="kozel", *, players=None, status=201, **more):
        players = players or [{}] * (4 if game == "kozel" else 2)
        answer = self.call("tables", None, {"game": game, "players": players, **more}, status)
        return answer.get("tokens", answer)

    def state(self, token):
        return self.call("seat", token)

    def send(self, token, kind, id, status=200, **fields):
        return self.call("seat/commands", token, {"type": kind, "id": id, **fields}, status)

    def on_turn(self, tokens):
        """The token and the state of the seat that must act."""
        token = tokens[self.state(tokens[0])["view"]["turn"]]
        return token, self.state(token)

    def step(self, tokens):
        token, state = self.on_turn(tokens)
        return self.send(token, "play", str(state["version"]), action=state["view"]["legal"][-1])

    def wait(self, token, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition(state := self.state(token)):
            assert time.monotonic() < deadline, state
            time.sleep(0.02)
        return state
