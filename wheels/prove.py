"""Audits each wheel of wheels/dist, then installs it cleanly and runs the tests wherever it can."""

import argparse
import itertools
import os
import re
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from audit import audit
from platforms import ABIS, FREE_THREADED, NEWEST_PYTHON, OLDEST_PYTHON, PLATFORMS, STABLE, Abi
from workshop import DIST, HERE, WORK, built, conda, enter_tools, run, tool, unpack_sdist


class Trial(NamedTuple):
    tag: str
    simd: str  # the vector path that the package must choose
    python: str = OLDEST_PYTHON
    pins: tuple[str, ...] = ()
    emulator: str = ""
    abi: Abi = STABLE


def host_simd() -> str:
    """This CPU's widest path, by the kernel's account and not the package's."""
    flags = set(Path("/proc/cpuinfo").read_text().split())
    if {"avx512f", "avx512dq", "avx512bw", "avx512vl"} <= flags:
        return "avx512"
    return "avx2" if {"avx2", "bmi1", "bmi2"} <= flags else "scalar"


LINUX = "manylinux_2_17_x86_64"
# NumPy 2.4 starts neither on a Nehalem nor under musl 1.2.3. New Typer imports pydantic-core, which
# does not load under Wine 8.
OLD_NUMPY, OLD_TYPER = ("numpy==1.26.4",), ("typer==0.16.0", "click==8.2.1")
TRIALS = {
    "oldest": Trial(LINUX, host_simd(), pins=OLD_NUMPY + OLD_TYPER),
    "newest": Trial(LINUX, host_simd(), NEWEST_PYTHON),
    "threads": Trial(LINUX, host_simd(), FREE_THREADED.python, abi=FREE_THREADED),
    "haswell": Trial(LINUX, "avx2", emulator="qemu-x86_64-static -cpu Haswell-v4,check=off"),
    "nehalem": Trial(LINUX, "scalar", pins=OLD_NUMPY, emulator="qemu-x86_64-static -cpu Nehalem"),
    "aarch64": Trial(
        "manylinux_2_17_aarch64",
        "neon",
        emulator="qemu-aarch64-static -cpu cortex-a72 -L /usr/aarch64-linux-gnu",
    ),
    "musl": Trial("musllinux_1_2_x86_64", host_simd(), pins=OLD_NUMPY),
    "windows": Trial("win_amd64", host_simd(), pins=OLD_TYPER, emulator="wine"),
}


def install(trial: Trial, site: Path) -> None:
    """The wheel, its dependencies and the test tools, and no other extra."""
    tags = [trial.tag]
    if trial.tag.startswith("manylinux"):
        tags += [trial.tag.replace("_2_17", glibc) for glibc in ("2014", "_2_27", "_2_28")]
    if trial.tag.startswith("musllinux"):
        tags += [trial.tag.replace("_1_2", "_1_1")]
    # pip reads "Requires-Python" for the interpreter that it runs in.
    runner = conda("python", trial.python, "linux-64") / "bin" / "python"
    tool(
        *("pip", "--python", runner),
        *("install", "--only-binary=:all:", "--no-compile", "--target", site),
        *("--python-version", trial.python.removesuffix("t")),
        *(f"--platform={tag}" for tag in tags),
        *(f"{built(f'*{trial.abi.tag}-{trial.tag}.whl')}[test]", *trial.pins),
        *["colorama", "tzdata"] * (trial.emulator == "wine"),  # pip reads markers for this machine
    )


def interpreter(name: str, trial: Trial, musl_python: Path | None) -> list[str | Path]:
    if musl_python and name == "musl":
        return [musl_python.absolute()]
    prefix = conda("python", trial.python, PLATFORMS[trial.tag].conda)
    if trial.emulator == "wine":
        return ["wine", prefix / "python.exe"]
    python = prefix / "bin" / "python"
    if not trial.emulator:
        return [python]
    # This script becomes sys.executable, so that the tests' subprocesses are emulated too.
    script = python.with_name(f"python-{name}")
    command = f'exec {trial.emulator} -0 "$0" {shlex.quote(str(python))} "$@"'
    # A kernel of NumPy's that was chosen for this machine may not run on the emulated one.
    script.write_text(f"#!/bin/sh\nunset OPENBLAS_CORETYPE\n{command}\n")
    script.chmod(0o755)
    return [script]


def prove(name: str, python: list[str | Path]) -> bool:
    trial, source = TRIALS[name], unpack_sdist(f"trial-{name}")
    shutil.rmtree(source / "src")
    site = source.with_name("site")
    markers = "not compiles and not slow" if "qemu" in trial.emulator else "not compiles"
    try:
        install(trial, site)
        report = run(
            *(*python, "-s", "-m", "pytest", "-q", "--tb=short", "-m", markers),
            cwd=source,
            PYTHONPATH=f"Z:{site}" if trial.emulator == "wine" else str(site),
            TRICKBIT_EXPECTED_SIMD=trial.simd,
            WINEPREFIX=str(WORK / "wine"),
            WINEDEBUG="-all",
            WINEDLLOVERRIDES="ucrtbase=n,b",  # Wine 8 lacks functions that NumPy imports
        )
    except SystemExit as failure:
        print(f"{failure}\nFAILED {name}", flush=True)
        return False
    numpy = next(site.glob("numpy-*.dist-info")).stem
    print(f"ok {name} ({trial.simd}, {numpy}): {report.splitlines()[-1]}", flush=True)
    return True


def check_release_setup() -> None:
    actionlint = conda("actionlint", "1.7.12", "linux-64") / "bin" / "actionlint"
    run(actionlint, *HERE.parent.glob(".github/workflows/*.yml"))
    listed = "".join(
        tool("cibuildwheel", "--print-build-identifiers", "--platform", system, HERE.parent)
        for system in ("linux", "macos", "windows")
    )
    wanted = [f"{python}-{tag}" for python in ("cp311", "cp314t") for tag in PLATFORMS]
    missing = [name for name in wanted if re.sub(r"_\d+_\d+", "", name) not in listed]
    if missing:
        sys.exit(f"cibuildwheel would not build {', '.join(missing)}")


def wheels_to_audit(trials: list[str] | None) -> list[tuple[Abi, str]]:
    """Those that the named trials install, or all if none is named."""
    if not trials:
        return list(itertools.product(ABIS.values(), PLATFORMS))
    return sorted({(TRIALS[name].abi, TRIALS[name].tag) for name in trials})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=TRIALS, metavar="TRIAL")
    parser.add_argument("--musl-python", type=Path, help="a CPython 3.11 linked to musl")
    options = parser.parse_args()
    enter_tools()

    check_release_setup()
    run("sha256sum", "--check", "SHA256SUMS", cwd=DIST)
    tool("twine", "check", "--strict", built("*.tar.gz"))
    for abi, tag in wheels_to_audit(options.only):
        audit(built(f"*{abi.tag}-{tag}.whl"), PLATFORMS[tag], abi)
        print(f"ok audit of {abi.tag}-{tag}", flush=True)

    pythons = {}
    conda("python", OLDEST_PYTHON, "linux-64")  # before the threads, which would race to fetch it
    for name in TRIALS if options.only is None else options.only:
        emulator = TRIALS[name].emulator.partition(" ")[0]
        if name == "musl" and not options.musl_python:
            print("NOT RUN musl: it needs --musl-python")
        elif emulator and not shutil.which(emulator):
            sys.exit(f"the trial {name} needs {emulator}: see wheels/README.md")
        else:
            pythons[name] = interpreter(name, TRIALS[name], options.musl_python)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sys.exit(not all(list(pool.map(prove, pythons, pythons.values()))))


if __name__ == "__main__":
    main()
