"""What a search plays for, and for whom."""

from typing import Literal

from trickbit._base import checks
from trickbit._base.errors import TrickbitError

Objective = Literal["points", "penalty"]


def is_penalty(objective: object) -> bool:
    """Whether the objective is "penalty" and not "points"."""
    if not isinstance(objective, str) or objective not in ("points", "penalty"):
        kind = TrickbitError if isinstance(objective, str) else TypeError
        raise kind(f'objective must be "points" or "penalty", not {checks.brief(objective)}')
    return objective == "penalty"
