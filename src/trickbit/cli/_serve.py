"""`trickbit serve`."""

import socket
import sys
from pathlib import Path
from typing import Annotated

import typer

from trickbit._base.language import ENGLISH, speaking, tr
from trickbit.cli._output import say


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets your network in.")
    ] = "127.0.0.1",
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where tables are kept; by default in your data folder."),
    ] = None,
    think_ms: Annotated[float, typer.Option(help="A bot's time for a move or a hint.")] = 200,
    pace: Annotated[float, typer.Option(min=0, help="Seconds that a bot waits to move.")] = 0.5,
    max_tables: Annotated[int, typer.Option(help="The most tables to keep.")] = 1000,
    rate: Annotated[float, typer.Option(help="Requests a second from one address.")] = 30,
) -> None:
    """Play in a browser, against bots or friends.

    Needs the extra `serve`. Ctrl-C stops it, and every table goes on at the next start.

    Examples:
        trickbit serve
        trickbit serve --host 0.0.0.0 --port 8080 --data tables
    """
    from platformdirs import user_data_path

    from trickbit.server import _run, create_app

    folder = data or user_data_path("trickbit", appauthor=False)
    with _run.listen(host, port) as listener:
        app = create_app(folder, max_tables=max_tables, rate=rate, think_ms=think_ms, pace=pace)
        address, port = listener.getsockname()[:2]
        everywhere = address in ("0.0.0.0", "::")
        shown = socket.gethostname() if everywhere else f"[{host}]" if ":" in host else host
        say(tr("Open {address}", address=f"http://{shown}:{port}/"), "bold")
        if everywhere:
            template = (
                "On other devices, this computer's address in the network can stand for its name."
            )
            say(tr(template))
        say(tr("Tables are kept in {folder}. Ctrl-C stops the server.", folder=folder))
        sys.stdout.flush()
        with speaking(ENGLISH):  # or the requests would inherit the terminal's language
            _run.run(app, listener)
