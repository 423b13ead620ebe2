from typing import SupportsIndex, final

def paths() -> list[str]: ...
def cap_path(name: str) -> None: ...
def simd() -> str:
    """The vector path in use: "avx512", "avx2", "neon" or "scalar"."""

@final
class Job:
    def __new__(cls, workers: SupportsIndex = 1, time_limit: float | None = None) -> Job: ...

@final
class Array:
    def __new__(cls, array: object, itemsize: int, writable: bool = False) -> Array: ...
