"""How the server refuses, and what it logs. Neither may hold a hidden card or a token."""

import json
import logging
import sqlite3
import traceback
from collections.abc import Mapping

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from trickbit import IllegalMove, TrickbitError, host
from trickbit._base.json_values import plain
from trickbit._base.language import said
from trickbit._base.message import Message, phrase
from trickbit.server import _limits

_log = logging.getLogger("trickbit.server")

STATUS = {
    "bad_token": 401,
    "forbidden": 403,
    "not_found": 404,
    "bad_method": 405,
    "illegal": 409,
    "out_of_turn": 409,
    "outdated": 409,
    "id_reused": 409,
    "not_available": 409,
    "too_large": 413,
    "invalid": 422,
    "too_fast": 429,
    "too_many_streams": 429,
    "full": 429,
    "internal": 500,
    "storage": 503,
}

_CODES = (
    (host.OutOfTurn, "out_of_turn"),
    (host.Outdated, "outdated"),
    (host.CommandConflict, "id_reused"),
    (IllegalMove, "illegal"),
    (TrickbitError, "invalid"),
)

_UNREADABLE = phrase("There was an error parsing the body")
_HTTP_REFUSALS = {
    404: ("not_found", phrase("Not Found")),
    405: ("bad_method", phrase("Method Not Allowed")),
}


class Refusal(Exception):
    """An answer other than success. `kind` is a key of `STATUS`.

    `text` is what a player reads, where the message is fit only for a programmer.
    """

    def __init__(
        self,
        kind: str,
        message: Message,
        headers: Mapping[str, str] | None = None,
        *,
        text: Message | None = None,
    ) -> None:
        super().__init__(message)
        self.kind, self.message, self.headers = kind, message, headers
        self.text = text or message

    def response(self) -> Response:
        body = {
            "error": self.kind,
            "message": self.message,
            "code": self.message.code or self.kind,
            "fields": plain(self.message.fields),
            "text": said(self.text),
        }
        # A message may quote a key of the request, and JSON can spell half a character.
        content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
        return Response(content, STATUS[self.kind], self.headers, "application/json")


def bad_token() -> Refusal:
    """The one answer for a missing token, a wrong one and a table that is gone."""
    return Refusal("bad_token", phrase("this token opens no seat"), {"WWW-Authenticate": "Bearer"})


def too_large() -> Refusal:
    """The answer to a body past the limit."""
    template = "a body may have {limit} bytes at most"
    return Refusal("too_large", phrase(template, limit=_limits.BODY_BYTES))


def refusal_for(error: Exception) -> Refusal:
    """The answer to a request that raised `error`."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, host.NoSuchTable):
        return bad_token()
    if isinstance(error, RequestValidationError):
        return _misfit(error)
    if isinstance(error, ClientDisconnect):
        return Refusal("invalid", _UNREADABLE)
    if isinstance(error, HTTPException):
        if error.status_code == 413:
            return too_large()
        kind, message = _HTTP_REFUSALS.get(error.status_code, ("invalid", _UNREADABLE))
        return Refusal(kind, message, error.headers)
    if isinstance(error, host.StoreError):
        report(error)
        return Refusal("storage", phrase("the store failed; send it again"), {"Retry-After": "1"})
    for error_class, kind in _CODES:
        if isinstance(error, error_class):
            return Refusal(kind, error._message)
    report(error)
    return Refusal("internal", phrase("the server failed"))


def _misfit(error: RequestValidationError) -> Refusal:
    """FastAPI's own answer would echo the input, and Pydantic's causes are in English alone."""
    first = error.errors()[0]
    place = ".".join(str(step)[:40] for step in first["loc"])
    match first["loc"]:
        case ("body", "players", seat, "name"):  # the only thing that a player types
            template = (
                "the name of seat {seat} may have {limit} characters at most, and no tabs or "
                "invisible marks; type it again"
            )
            text = phrase(template, seat=seat, limit=_limits.NAME_LENGTH)
        case _:
            text = phrase("the request is not valid at {place}", place=place)
    return Refusal(
        "invalid", phrase("{place}: {cause}", place=place, cause=first["msg"]), text=text
    )


def report(error: Exception) -> None:
    """Logs a fault's kind and place, but not its message, which could quote a hand."""
    if isinstance(error.__cause__, sqlite3.Error | OSError):
        _log.error("The store failed: %s", error.__cause__)
    else:
        frames = "".join(traceback.format_tb(error.__traceback__))
        _log.error("%s at\n%s", type(error).__name__, frames.rstrip())
