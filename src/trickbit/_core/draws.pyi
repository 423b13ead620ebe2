from collections.abc import Iterable, Sequence
from typing import TypeVar

_T = TypeVar("_T")

def chosen(items: Sequence[_T], seed: int, index: int) -> _T: ...
def shuffled(items: Iterable[_T], seed: int, index: int) -> list[_T]: ...
