"""Builds the sdist and, from it, a wheel for each platform, into wheels/dist. It runs on Linux."""

import argparse
import hashlib
import shutil
import tempfile
from pathlib import Path

from platforms import OLDEST_PYTHON, PLATFORMS, Platform
from workshop import DIST, HERE, built, conda, enter_tools, run, tool, unpack_sdist


def build_wheel(source: Path, platform: Platform) -> Path:
    for folder in source.glob("build/lib*"):  # Cython's output stays: it suits every platform
        shutil.rmtree(folder)
    tool(
        *("build", "--wheel", "--no-isolation", "--outdir", DIST),
        f"--config-setting=--build-option=--plat-name={platform.tag}",
        cwd=source,
        TRICKBIT_ZIG_TARGET=platform.zig,
        TRICKBIT_TARGET_PYTHON=str(conda("python", OLDEST_PYTHON, platform.conda)),
    )
    wheel = built(f"*{platform.tag}.whl")
    if "musl" in platform.tag:
        name_musl(wheel, platform.zig.split("-")[0])
    return wheel


def name_musl(wheel: Path, architecture: str) -> None:
    """Zig links to "libc.so", but the musllinux standard gives that library another name."""
    with tempfile.TemporaryDirectory() as folder:
        tool("wheel", "unpack", "--dest", folder, wheel)
        (contents,) = Path(folder).iterdir()
        for module in contents.rglob("*.so"):
            run("patchelf", "--replace-needed", "libc.so", f"libc.musl-{architecture}.so.1", module)
        tool("wheel", "pack", "--dest-dir", DIST, contents)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PLATFORMS, default=PLATFORMS, metavar="TAG")
    tags = parser.parse_args().only
    enter_tools()
    shutil.rmtree(DIST, ignore_errors=True)
    tool("build", "--sdist", "--no-isolation", "--outdir", DIST, HERE.parent)
    source = unpack_sdist("source")
    for tag in tags:
        wheel = build_wheel(source, PLATFORMS[tag])
        print(f"{wheel.name}  {wheel.stat().st_size / 1e6:.2f} MB", flush=True)
    sums = [
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n"
        for file in sorted(DIST.iterdir())
    ]
    (DIST / "SHA256SUMS").write_text("".join(sums))


if __name__ == "__main__":
    main()
