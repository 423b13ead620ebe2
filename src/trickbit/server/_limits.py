"""The server's fixed limits and its defaults. docs/server.md lists them."""

BODY_BYTES = 4096
REQUEST_BYTES = 1 << 20  # with its headers; past this the connection is closed
PIPELINED = 256  # requests that wait for their answers on one connection; likewise
NAME_LENGTH = 24
STREAMS_PER_SEAT = 8
SPECTATORS = 64  # streams at one table
MOVE_SECONDS = (5, 86_400)  # the least and the most that a table may allow for a move

# A full server makes room by deleting tables that have had no command for so many seconds.
KEEP_FINISHED = 24 * 3600
KEEP_UNFINISHED = 30 * 24 * 3600

# An address may save up this many seconds of its rate. Slow routes count as several requests.
BURST_SECONDS = 10
COST_OF_THOUGHT = 10
COST_OF_TABLE = 30

LEAST_RATE = 0.001
LONGEST_PACE = 3600

MAX_TABLES = 1000
RATE = 30.0
THINK_MS = 200.0
PACE = 0.5
