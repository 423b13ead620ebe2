"""Runs the application under uvicorn."""

import errno
import gc
import socket

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from trickbit import TrickbitError
from trickbit._base.message import phrase
from trickbit.server import _limits

# The proxies whose X-Forwarded-For is believed. Uvicorn's default differs by its version and by
# the environment. The last is how IPv4's loopback looks from a socket that takes both kinds.
_OWN_ADDRESSES = ["127.0.0.1", "::1", "::ffff:127.0.0.1"]
_SILENCE_MS = 30_000  # for which a client may leave what is sent to it unacknowledged


class _Connection(HttpToolsProtocol):
    """Uvicorn's fast parser would keep a header of any size, and any number of requests."""

    _received = 0

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        super().data_received(data)
        if self._received > _limits.REQUEST_BYTES or len(self.pipeline) > _limits.PIPELINED:
            self.pipeline.clear()
            self.transport.abort()  # `close` would wait for the client to read its answers

    def on_message_complete(self) -> None:
        self._received = 0
        super().on_message_complete()


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for every answer to end, which a stream never would, nor a hint soon.
        await self.config.app.state.service.stop()  # type: ignore[union-attr]
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    """A socket that already takes connections."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Python would keep IPv4 out of a socket that listens everywhere.
        takes_both = host in ("::", "::0") and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=takes_both
        )
    except (OSError, TypeError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            cause = phrase("it is already in use; choose another with --port")
        template = "cannot listen on {host}, port {port}: {cause}"
        raise TrickbitError(phrase(template, host=host, port=port, cause=cause)) from None
    # Connections inherit this. Without it, a body waits for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # or a phone that lost its signal would stay connected
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENCE_MS)
    return listener


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until interrupted."""
    config = uvicorn.Config(
        app,
        access_log=False,  # a link pasted in the wrong place would put its token there
        log_level="warning",
        server_header=False,
        proxy_headers=True,
        forwarded_allow_ips=_OWN_ADDRESSES,
        workers=1,
        http=_Connection,
        ws="none",
        timeout_keep_alive=60,
        timeout_graceful_shutdown=3,
    )
    # A full collection stops every table. What has been imported need not be walked each time,
    # and a move leaves little garbage, so a full one may be rare.
    gc.freeze()
    gc.set_threshold(700, 2, 1000)
    _Server(config).run([listener])
