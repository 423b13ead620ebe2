"""Runs the application under uvicorn."""

import gc
import socket

import uvicorn
from fastapi import FastAPI

from trickbit import TrickbitError


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for every answer to end, which a stream never would by itself.
        await self.config.app.state.hall.streams.close()  # type: ignore[union-attr]
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    """A socket that already takes connections."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise TrickbitError(f"cannot listen on {host}, port {port}: {cause}") from None
    # Connections inherit this. Without it, a body waits for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until interrupted."""
    config = uvicorn.Config(
        app,
        access_log=False,  # a link pasted in the wrong place would put its token there
        log_level="warning",
        server_header=False,
        http="h11",  # the other parser sets no limit on the size of headers
        ws="none",
        timeout_keep_alive=60,
        timeout_graceful_shutdown=3,
    )
    # A full collection stops every table. What has been imported need not be walked each time.
    gc.freeze()
    _Server(config).run([listener])
