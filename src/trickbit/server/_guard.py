"""What every request passes first: the rate limit, the body limit, the language and the headers."""

import math
import time
from collections import OrderedDict
from functools import lru_cache

from starlette.datastructures import Headers, QueryParams
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from trickbit._base.language import ENGLISH, best_of, speaking
from trickbit._base.message import phrase
from trickbit._games import GAMES
from trickbit.server import _limits
from trickbit.server._errors import Refusal, refusal_for, too_large
from trickbit.server._extension import extension_of

_ADDRESSES_KEPT = 10_000
_LONGEST_WISH = 256  # characters of Accept-Language that are read

_COSTS = {
    "/api/tables": _limits.COST_OF_TABLE,
    "/api/seat/hint": _limits.COST_OF_THOUGHT,
    "/api/seat/review": _limits.COST_OF_THOUGHT,
} | {
    f"/api/{game}{route}": _limits.COST_OF_THOUGHT
    for game in GAMES
    for route in extension_of(game).slow_routes
}

_POLICY = b"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
]


class Buckets:
    """A token bucket for each of the addresses seen last."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._size = max(rate * _limits.BURST_SECONDS, *_COSTS.values())
        self._levels: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def take(self, address: str, cost: int, now: float) -> float:
        """Pays `cost` and returns 0, or else returns the seconds until it could be paid."""
        level, then = self._levels.pop(address, (self._size, now))
        level = min(self._size, level + (now - then) * self._rate)
        self._levels[address] = (level - cost if level >= cost else level), now
        if len(self._levels) > _ADDRESSES_KEPT:
            self._levels.popitem(last=False)
        return max(0.0, (cost - level) / self._rate)


class Guard:
    """ASGI middleware. It also answers for faults, so that the web server never logs their text."""

    def __init__(self, app: ASGIApp, rate: float) -> None:
        self._app, self._buckets = app, Buckets(rate)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        is_api, started, received = path.startswith("/api/"), False, 0

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                cache = b"cache-control", b"no-store" if is_api else b"no-cache"
                message["headers"] = [*message["headers"], *_HEADERS, cache]
            await send(message)

        async def receive_counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > _limits.BODY_BYTES:
                raise HTTPException(413)  # the one kind that FastAPI lets out of its body reader
            return message

        with speaking(language_of(scope)):
            try:
                if is_api:
                    self._admit(scope, _COSTS.get(path, 1))
                await self._app(scope, receive_counted, send_guarded)
            except Exception as error:
                refusal = refusal_for(error)
                if not started:
                    await refusal.response()(scope, receive, send_guarded)

    def _admit(self, scope: Scope, cost: int) -> None:
        address = scope["client"][0] if scope.get("client") else ""
        if wait := math.ceil(self._buckets.take(address, cost, time.monotonic())):
            message = phrase("too many requests; wait {seconds} s", seconds=wait)
            raise Refusal("too_fast", message, {"Retry-After": str(wait)})
        length = Headers(scope=scope).get("content-length", "0")
        if length.isdecimal() and int(length[:20]) > _limits.BODY_BYTES:
            raise too_large()


def language_of(scope: Scope) -> str:
    """The asker's language: that of `?lang=`, or else the best of `Accept-Language`."""
    wishes = QueryParams(scope["query_string"]).getlist("lang") if scope["query_string"] else []
    accepted = Headers(scope=scope).get("accept-language", "")
    return best_of(wishes) or _accepted(accepted[:_LONGEST_WISH])


@lru_cache(maxsize=256)
def _accepted(header: str) -> str:
    wishes = [wish.partition(";") for wish in header.split(",")]
    weighted = sorted(((_weight(q), tag) for tag, _, q in wishes), key=lambda wish: -wish[0])
    return best_of(tag for weight, tag in weighted if weight > 0) or ENGLISH


def _weight(parameter: str) -> float:
    """The number of "q=0.8", which is 1 if it is left out."""
    try:
        return float(parameter.partition("=")[2] or 1)
    except ValueError:
        return 0
