"""The platforms that trickbit ships wheels for."""

from typing import NamedTuple


class Platform(NamedTuple):
    tag: str  # the wheel's
    zig: str  # the compiler's target
    conda: str  # whose CPython gives the headers; the stable ABI's are the same under musl

    @property
    def is_arm(self) -> bool:
        return self.zig.startswith("aarch64")


PLATFORMS = {
    platform.tag: platform
    for platform in [
        Platform("manylinux_2_17_x86_64", "x86_64-linux-gnu.2.17", "linux-64"),
        Platform("manylinux_2_17_aarch64", "aarch64-linux-gnu.2.17", "linux-aarch64"),
        Platform("musllinux_1_2_x86_64", "x86_64-linux-musl", "linux-64"),
        Platform("musllinux_1_2_aarch64", "aarch64-linux-musl", "linux-aarch64"),
        Platform("macosx_11_0_arm64", "aarch64-macos.11.0", "osx-arm64"),
        Platform("macosx_11_0_x86_64", "x86_64-macos.11.0", "osx-64"),
        Platform("win_amd64", "x86_64-windows-gnu", "win-64"),
    ]
}

OLDEST_PYTHON = "3.11.15"
NEWEST_PYTHON = "3.15.0"


class Abi(NamedTuple):
    tag: str  # the wheel's, before its platform
    python: str  # the version whose headers it is built with; a "t" marks a free-threaded one
    free_threaded: str = ""  # as setup.py takes it


STABLE = Abi("cp311-abi3", OLDEST_PYTHON)
FREE_THREADED = Abi("cp314-cp314t", "3.14.4t", "314t")
ABIS = {abi.tag: abi for abi in [STABLE, FREE_THREADED]}
