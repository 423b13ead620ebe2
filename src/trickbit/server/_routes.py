"""The JSON routes."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Query, Request, Security
from fastapi.responses import JSONResponse, Response, StreamingResponse
from fastapi.security import HTTPBearer
from pydantic_core import to_json

import trickbit
from trickbit._base.language import LANGUAGES
from trickbit._games import GAMES
from trickbit.server import _answers, _limits, _requests, _schema
from trickbit.server._errors import bad_token
from trickbit.server._extension import extension_of
from trickbit.server._guard import language_of
from trickbit.server._seats import Seat
from trickbit.server._service import Service
from trickbit.server._state import Wishes, update_json


class _Bearer(HTTPBearer):
    async def __call__(self, request: Request) -> str:  # type: ignore[override]
        given = await super().__call__(request)
        if given is None:
            raise bad_token()
        return given.credentials


def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Token = Annotated[
    str, Security(_Bearer(scheme_name="seat", description="A seat's token.", auto_error=False))
]
Since = Annotated[
    int,
    Query(
        ge=-1, lt=2**31, description="The version that the caller has; -1 gives the whole match."
    ),
]
Lang = Annotated[
    Literal[LANGUAGES] | None,  # type: ignore[valid-type]
    Query(description="The language of the answer. With it, each event has its sentence."),
]
Live = Annotated[bool, Query(description="Whether to give a `LiveState`.")]
MatchNumber = Annotated[
    int | None, Query(ge=1, lt=2**31, description="One of the series; by default the latest.")
]

router = APIRouter(
    prefix="/api",
    responses={
        "4XX": {"model": _answers.Error, "description": "Refused"},
        503: {"model": _answers.Error, "description": "The store failed; send it again"},
    },
    generate_unique_id_function=lambda route: route.name,
)


@router.get("/catalogue", response_model=_schema.Catalogue)
async def get_catalogue() -> Response:
    """The presets, the bots and the limits for a new table."""
    catalogue = {
        "version": trickbit.__version__,
        "bots": {name: list(game.bots) for name, game in GAMES.items()},
        "name_length": _limits.NAME_LENGTH,
        "move_seconds": _limits.MOVE_SECONDS,
    }
    for game in GAMES:
        catalogue |= extension_of(game).catalogue()
    return JSONResponse(catalogue)


@router.post("/tables", response_model=_answers.Tokens, status_code=201)
async def create_table(request: Request, table: _requests.NewTable) -> Response:
    """Begin a match. Pass each token to its player: it cannot be looked up later."""
    return JSONResponse(await _service(request).create(table), 201)


@router.get("/seat", response_model=_schema.SeatState | _schema.LiveState)
async def get_state(
    request: Request, token: Token, since: Since = -1, lang: Lang = None, live: Live = False
) -> Response:
    """All that this seat, or a spectator, may know."""
    state = await _service(request).state(token, _after(since), _wishes(request, lang, live))
    return Response(to_json(state), media_type="application/json")


@router.get(
    "/seat/stream",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def follow_state(
    request: Request, token: Token, since: Since = -1, lang: Lang = None, live: Live = False
) -> Response:
    """Server-sent events. The data of each is a `SeatState` with the updates since the last.

    The first comes at once, and the stream ends with the match. A `live` one stays open for a
    rematch, and repeats the version when somebody comes or goes, or the clock starts.
    """
    return StreamingResponse(
        await _service(request).stream(token, _after(since), _wishes(request, lang, live)),
        media_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},  # or nginx would hold the events back
    )


@router.post("/seat/commands", response_model=_answers.Update)
async def send_command(
    request: Request,
    token: Token,
    command: Annotated[_requests.Command, Body(discriminator="type")],
    lang: Lang = None,
) -> Response:
    """Act for this seat. The answer comes once the command is on the disk.

    The answer to a repeat has the header `Idempotent-Replayed: true`.
    """
    seat, update = await _service(request).command(token, command)
    headers = {"Idempotent-Replayed": "true"} if update.is_repeat else None
    return JSONResponse(update_json(update, lang and seat.settings.labels()), headers=headers)


@router.get("/seat/spectator", response_model=_answers.SpectatorToken)
async def get_spectator_token(request: Request, token: Token) -> Response:
    """The token with which anyone may watch this table."""
    return JSONResponse({"token": await _service(request).at_seat(token, Seat.spectator_token)})


@router.get("/seat/hint", response_model=_answers.Hint)
async def get_hint(request: Request, token: Token) -> Response:
    """Advice for this seat on its turn, from its own view."""
    service = _service(request)
    hint = await service.at_seat(token, lambda seat: seat.hint(service.think_ms), slow=True)
    return JSONResponse(hint)


@router.get("/seat/review", response_model=_schema.Review)
async def get_review(
    request: Request,
    token: Token,
    deal: Annotated[int, Query(ge=1, lt=2**31)],
    match: MatchNumber = None,
) -> Response:
    """A finished deal with all hands open, and this seat's cards beside the best ones."""
    service = _service(request)
    review = await service.at_seat(
        token, lambda seat: seat.review(deal, match, service.think_ms), slow=True
    )
    return JSONResponse(review)


@router.get("/seat/results", response_model=_answers.Results)
async def get_results(request: Request, token: Token, match: MatchNumber = None) -> Response:
    """The result of each deal of a match that is over. The view has those of the match in play."""
    results = await _service(request).at_seat(token, lambda seat: seat.results(match))
    return JSONResponse({"results": results})


@router.get("/seat/record", response_model=dict[str, Any])
async def get_record(request: Request, token: Token, match: MatchNumber = None) -> Response:
    """The players' record, for `trickbit replay`: no rejected deal, and no hidden card in play."""
    record = await _service(request).at_seat(token, lambda seat: seat.record(match))
    return Response(record, media_type="application/json")


for _game in GAMES:
    router.include_router(extension_of(_game).router, prefix=f"/{_game}")


def _after(since: int) -> int | None:
    return None if since < 0 else since


def _wishes(request: Request, lang: str | None, live: bool) -> Wishes:
    return Wishes(language_of(request.scope), worded=lang is not None, live=live)
