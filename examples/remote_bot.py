"""Takes a seat at `trickbit serve` and plays random legal actions, using the standard library.

    python examples/remote_bot.py "http://127.0.0.1:8000/#seat/TOKEN"

Make a table on the page, leave a seat to a person, and pass that seat's link.
"""

import json
import random
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def choose(view: dict[str, Any]) -> str:
    """Your bot goes here. /openapi.json describes the view."""
    return random.choice(view["legal"])


def play(link: str) -> dict[str, Any]:
    """Plays to the end of the match, and returns the last view."""
    site, _, token = link.partition("#seat/")
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def call(route: str, body: object = None) -> Any:
        data = json.dumps(body).encode() if body else None
        return urlopen(Request(f"{site}api/seat/{route}", data, headers), timeout=60)

    while True:
        try:
            with call("stream") as stream:
                for state in (
                    json.loads(line[6:]) for line in stream if line.startswith(b"data: ")
                ):
                    view, version = state["view"], state["version"]
                    if view["is_over"]:
                        return view
                    if view["legal"]:
                        # With the version, a move cannot land on a position that was not seen.
                        move = {"type": "play", "action": choose(view), "version": version}
                        call("commands", {"id": str(version), **move}).close()
        except HTTPError as refusal:
            if refusal.code in (401, 404, 422):
                sys.exit(refusal.read().decode())
        except (OSError, HTTPException) as error:
            print(f"trying again: {error}", file=sys.stderr)
        time.sleep(1)  # a new stream begins with the state as it is then


if __name__ == "__main__":
    if len(sys.argv) == 2 and "#seat/" in sys.argv[1]:
        last = play(sys.argv[1])
        print("won" if last["winner"] == last["seat"] % 2 else "lost")
    else:
        print(__doc__)
