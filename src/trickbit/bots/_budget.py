"""How long a bot may think."""

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._core.job import Job

LONGEST_MS = 86_400_000  # a day
LARGEST_COUNT = 10**12


def checked(think_ms: object, count: object, usual_ms: float) -> tuple[float | None, int | None]:
    """A time and a count, of which at least one is set."""
    if think_ms is None and count is None:
        return usual_ms, None
    time = None if think_ms is None else checks.positive(think_ms, "think_ms")
    if time is not None and time > LONGEST_MS:
        raise TrickbitError(f"think_ms must be at most {LONGEST_MS}, not {time:g}")
    return time, None if count is None else checks.integer(count, "count", 1, LARGEST_COUNT)


def started(think_ms: float | None, count: int | None) -> tuple[int, Job]:
    """A budget as the C++ takes it. Its clock starts now."""
    return count or LARGEST_COUNT, Job(1, think_ms and max(think_ms / 1000, 1e-9))


def times(
    factor: int, think_ms: float | None, count: int | None
) -> tuple[float | None, int | None]:
    """A larger budget, within the limits."""
    return think_ms and min(factor * think_ms, LONGEST_MS), count and min(
        factor * count, LARGEST_COUNT
    )
