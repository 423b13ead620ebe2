"""Puts the application together."""

import math
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import SupportsIndex

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import trickbit
from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.files import StrPath
from trickbit._game.bots import Budget
from trickbit.server import _limits
from trickbit.server._errors import refusal_for
from trickbit.server._guard import Guard
from trickbit.server._routes import router
from trickbit.server._service import Service
from trickbit.server._shortcut import Shortcut

_PAGE = Path(__file__).with_name("page")


def create_app(
    data: StrPath,
    *,
    max_tables: SupportsIndex = _limits.MAX_TABLES,
    rate: float = _limits.RATE,
    think_ms: float = _limits.THINK_MS,
    pace: float = _limits.PACE,
) -> FastAPI:
    """The ASGI application, to be run once, in one process, with its lifespan.

    Args:
        data: The folder of the tables' SQLite file. It is made if need be.
        max_tables: The most tables that the file may hold.
        rate: The requests a second that one address may keep up.
        think_ms: The time that a bot takes for a move or a hint.
        pace: The seconds that a bot waits before it moves, so that people can follow.
    """
    if (rate := _finite(rate, "rate")) < _limits.LEAST_RATE:
        raise TrickbitError(f"rate must be at least {_limits.LEAST_RATE}, not {rate:g}")
    if (pace := 0 if pace == 0 else _finite(pace, "pace")) > _limits.LONGEST_PACE:
        raise TrickbitError(f"pace must be at most {_limits.LONGEST_PACE}, not {pace:g}")
    think_ms = _finite(think_ms, "think_ms")
    Budget.checked(think_ms, None, think_ms)  # as each bot will
    service = Service(
        Path(data),
        checks.integer(max_tables, "max_tables", 1),
        think_ms,
        pace,
    )

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        try:
            await service.open()
            yield
        finally:
            await service.close()

    app = FastAPI(
        title="trickbit",
        summary="Tables of card games, for people and remote bots.",
        version=trickbit.__version__,
        lifespan=lifespan,
        docs_url=None,  # both viewers load their scripts from another host
        redoc_url=None,
        exception_handlers={HTTPException: _refuse, RequestValidationError: _refuse},
    )
    app.state.service = service
    app.add_middleware(Shortcut)
    app.add_middleware(Guard, rate=rate)
    app.include_router(router)
    app.add_api_route("/", _index, methods=["GET", "HEAD"], include_in_schema=False)
    # Windows' registry may call these plain text, and a browser would then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/page", StaticFiles(directory=_PAGE))
    return app


async def _index() -> Response:
    return FileResponse(_PAGE / "index.html", media_type="text/html")


async def _refuse(request: Request, error: Exception) -> Response:
    return refusal_for(error).response()


def _finite(value: float, name: str) -> float:
    if math.isinf(number := checks.positive(value, name)):
        raise TrickbitError(f"{name} must be finite")
    return number
