"""Streams and the clock, with the service driven step by step, so that each race has one order."""

import asyncio
import functools
import json

import pytest
from server_fixtures import need_extras
from serving import PATIENCE

need_extras()

from trickbit.server import _limits, _requests, _rooms  # noqa: E402
from trickbit.server._errors import Refusal  # noqa: E402
from trickbit.server._service import Service  # noqa: E402
from trickbit.server._state import Wishes  # noqa: E402

ENGLISH = Wishes("en", worded=True, live=False)
RUSSIAN = Wishes("ru", worded=True, live=False)
LIVE = Wishes("en", worded=False, live=True)


class Club:
    """A service with room for one table, whose bots never get to move."""

    def __init__(self, folder):
        self.service = Service(folder, max_tables=1, think_ms=1, pace=_limits.LONGEST_PACE)

    async def begin(self, game="duel", **options):
        players = [{}] * (4 if game == "kozel" else 2)
        made = await self.service.create(_requests.NewTable(game=game, players=players, **options))
        self.tokens, self.spectator = made["tokens"], made["spectator"]

    async def state(self, token, since=None, wishes=LIVE):
        return json.loads(json.dumps(await self.service.state(token, since, wishes)))

    async def follow(self, token, wishes):
        """A stream whose first message has been read."""
        stream = await self.service.stream(token, None, wishes)
        await anext(stream)
        return stream

    async def on_turn(self):
        return self.tokens[(await self.state(self.spectator))["view"]["turn"]]

    async def step(self):
        token = await self.on_turn()
        state = await self.state(token)
        action, name = state["view"]["legal"][-1], str(state["version"])
        await self.service.command(token, _requests.Play(type="play", action=action, id=name))


def in_a_loop(test):
    """Runs a coroutine as a test, with the service of its `club` open."""

    async def run(club, **fixtures):
        await club.service.open()
        try:
            await asyncio.wait_for(test(club, **fixtures), PATIENCE)
        finally:
            await club.service.close()

    @functools.wraps(test)
    def plain(**fixtures):
        asyncio.run(run(**fixtures))

    return plain


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


async def told(stream):
    return json.loads((await anext(stream)).partition(b"data: ")[2])


@pytest.mark.parametrize("game", ["kozel", "duel", "piquet"])
@in_a_loop
async def test_each_reader_is_pushed_what_it_would_be_told_if_it_asked(club, game):
    await club.begin(game)
    readers = [(token, w) for token in (*club.tokens, club.spectator) for w in (ENGLISH, RUSSIAN)]
    streams = [await club.follow(*reader) for reader in readers]
    version, results = 0, []
    while not results:
        await club.step()
        for (token, wishes), stream in zip(readers, streams, strict=True):
            pushed = await told(stream)
            assert pushed == await club.state(token, version, wishes)
        version, results = pushed["version"], pushed["view"]["results"]


@in_a_loop
async def test_a_move_between_a_streams_request_and_its_first_message_is_not_lost(club):
    await club.begin()
    stream = await club.service.stream(club.tokens[0], None, ENGLISH)
    await club.step()
    assert [(await told(stream))["version"] for _ in range(2)] == [0, 1]


@in_a_loop
async def test_a_moment_that_comes_late_does_not_turn_the_clock_back(club):
    await club.begin(move_seconds=600)
    await club.state(club.tokens[0])
    (room,) = club.service._rooms.values()
    late = room.moment
    await club.step()
    clock = room.clock
    room.show(late, attended=True)
    assert (room.clock, clock.version) == (clock, 1)


@in_a_loop
async def test_a_bot_has_no_clock(club):
    await club.begin(move_seconds=600)
    token = await club.on_turn()
    assert (await club.state(token))["seconds_left"] is not None
    await club.service.command(token, _requests.HandOver(type="hand_over", id="away"))
    assert (await club.state(token))["seconds_left"] is None


@in_a_loop
async def test_a_seat_that_is_taken_back_has_the_clock_that_it_left(club):
    await club.begin(move_seconds=600)
    token = await club.on_turn()
    await club.state(token)
    (room,) = club.service._rooms.values()
    clock = room.clock
    await club.service.command(token, _requests.HandOver(type="hand_over", id="away"))
    clock.has_run_out = True
    await club.service.command(token, _requests.TakeBack(type="take_back", id="back"))
    assert room.clock is clock
    while (state := await club.state(club.spectator, since=2))["version"] == 2:
        await asyncio.sleep(0.01)
    assert state["updates"][0]["events"][0]["type"] == "timed_out"


@in_a_loop
async def test_a_reader_that_falls_behind_is_cut_off(club, monkeypatch):
    monkeypatch.setattr(_rooms, "_BACKLOG", 2)
    await club.begin()
    stream = await club.follow(club.tokens[0], LIVE)
    for _ in range(5):
        await club.step()
    assert (await club.state(club.spectator))["connected"] == [False, False]
    assert len([message async for message in stream]) == 3


@in_a_loop
async def test_spectators_are_limited_and_keep_no_player_out(club):
    await club.begin()
    streams = [await club.follow(club.spectator, ENGLISH) for _ in range(_limits.SPECTATORS)]
    with pytest.raises(Refusal, match="streams at most"):
        await club.follow(club.spectator, ENGLISH)
    streams.append(await club.follow(club.tokens[0], ENGLISH))
    assert (await club.state(club.spectator))["connected"] == [True, False]


@in_a_loop
async def test_a_quiet_stream_has_a_heartbeat(club, monkeypatch):
    monkeypatch.setattr(_rooms, "HEARTBEAT_SECONDS", 0.01)
    await club.begin()
    assert await anext(await club.follow(club.tokens[0], LIVE)) == b": still here\n\n"


@in_a_loop
async def test_a_deleted_table_ends_its_streams_and_its_clock(club, monkeypatch):
    monkeypatch.setattr(_limits, "KEEP_UNFINISHED", 0)
    await club.begin(move_seconds=600)
    stream = await club.follow(club.tokens[0], LIVE)
    waiting = asyncio.ensure_future(anext(stream, None))
    await club.state(club.tokens[0])
    await club.begin()
    assert (await waiting, club.service._rooms) == (None, {})
