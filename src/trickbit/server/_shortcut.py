"""Takes a well-formed command straight to its route.

FastAPI's routing and its solving of parameters would be a large part of what a move costs. A
request that is unusual in any way goes on to FastAPI, which words the refusal.
"""

from typing import Annotated

from fastapi import Request
from pydantic import Field, TypeAdapter, ValidationError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from trickbit._base.language import LANGUAGES
from trickbit.server import _requests
from trickbit.server._routes import send_command

_COMMAND: TypeAdapter[_requests.Command] = TypeAdapter(
    Annotated[_requests.Command, Field(discriminator="type")]
)
_LANGUAGE_OF_QUERY = {b"": None} | {f"lang={name}".encode(): name for name in LANGUAGES}


class Shortcut:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"] != "/api/seat/commands":
            return await self._app(scope, receive, send)
        request, query = Request(scope, receive), scope["query_string"]
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        is_json = request.headers.get("content-type") == "application/json"
        if not (scheme == "Bearer" and is_json and query in _LANGUAGE_OF_QUERY):
            return await self._app(scope, receive, send)
        body = await request.body()
        try:
            command = _COMMAND.validate_json(body)
        except ValidationError:

            async def receive_again() -> Message:
                return {"type": "http.request", "body": body}

            return await self._app(scope, receive_again, send)
        response = await send_command(request, token.strip(), command, _LANGUAGE_OF_QUERY[query])
        await response(scope, receive, send)
