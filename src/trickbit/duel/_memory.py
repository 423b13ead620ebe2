"""The limit on the memory that Duel's solver takes."""

from typing import SupportsIndex

from trickbit._base import checks
from trickbit._base.errors import MemoryLimitError

MEMORY_LIMIT = 2_000_000_000


def require_memory(needed: int, memory_limit: SupportsIndex, what: str, size: int) -> None:
    """Refuses `what`, for hands of this `size`, if it needs more than the limit."""
    limit = checks.integer(memory_limit, "memory_limit", 1)
    if needed > limit:
        raise MemoryLimitError(
            f"{what} {size} cards each needs {_size(needed)} ({needed} bytes), "
            f"and the memory limit is {_size(limit)}",
            needed,
        )


def _size(size: float) -> str:
    units = ["bytes", "kB", "MB", "GB", "TB", "PB"]
    while size >= 999.5 and len(units) > 1:
        size, units = size / 1000, units[1:]
    return f"{size:.3g} {units[0]}"
