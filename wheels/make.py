"""Builds the sdist and, from it, a wheel for each platform and ABI. It runs on Linux."""

import argparse
import hashlib
import itertools
import shutil
import tempfile
from pathlib import Path

from platforms import ABIS, PLATFORMS, Abi, Platform
from workshop import DIST, HERE, built, conda, enter_tools, run, tool, unpack_sdist


def build_wheel(source: Path, platform: Platform, abi: Abi) -> Path:
    for folder in source.glob("build/lib*"):  # Cython's output stays: it suits every platform
        shutil.rmtree(folder)
    tool(
        *("build", "--wheel", "--no-isolation", "--outdir", DIST),
        f"--config-setting=--build-option=--plat-name={platform.tag}",
        cwd=source,
        TRICKBIT_ZIG_TARGET=platform.zig,
        TRICKBIT_TARGET_PYTHON=str(conda("python", abi.python, platform.conda)),
        TRICKBIT_TARGET_FREE_THREADED=abi.free_threaded,
    )
    if abi.free_threaded:  # the wheel came out tagged for the CPython that ran the build
        python_tag, abi_tag = abi.tag.split("-")
        own = built(f"*-cp3??-cp3??-{platform.tag}.whl")
        tool("wheel", "tags", "--remove", "--python-tag", python_tag, "--abi-tag", abi_tag, own)
    wheel = built(f"*{abi.tag}-{platform.tag}.whl")
    if "musl" in platform.tag:
        name_musl(wheel, platform.zig.split("-")[0])
    return wheel


def name_musl(wheel: Path, architecture: str) -> None:
    """Zig links to "libc.so", but the musllinux standard gives that library another name."""
    with tempfile.TemporaryDirectory() as folder:
        tool("wheel", "unpack", "--dest", folder, wheel)
        (contents,) = Path(folder).iterdir()
        (library,) = contents.rglob("*.so")
        run("patchelf", "--replace-needed", "libc.so", f"libc.musl-{architecture}.so.1", library)
        tool("wheel", "pack", "--dest-dir", DIST, contents)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PLATFORMS, default=PLATFORMS, metavar="TAG")
    parser.add_argument("--abi", nargs="+", choices=ABIS, default=ABIS)
    options = parser.parse_args()
    enter_tools()
    shutil.rmtree(DIST, ignore_errors=True)
    tool("build", "--sdist", "--no-isolation", "--outdir", DIST, HERE.parent)
    source = unpack_sdist("source")
    for abi, tag in itertools.product(options.abi, options.only):
        wheel = build_wheel(source, PLATFORMS[tag], ABIS[abi])
        print(f"{wheel.name}  {wheel.stat().st_size / 1e6:.2f} MB", flush=True)
    sums = [
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n"
        for file in sorted(DIST.iterdir())
    ]
    (DIST / "SHA256SUMS").write_text("".join(sums))


if __name__ == "__main__":
    main()
