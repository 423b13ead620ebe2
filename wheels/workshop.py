"""The folders, pinned tools and interpreters that building and proving share."""

import asyncio
import os
import shutil
import subprocess
import sys
import tarfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
DIST = HERE / "dist"
WORK = HERE / "work"
TOOLS = WORK / "tools"


def run(*command: str | Path, cwd: Path | None = None, **variables: str) -> str:
    """A command's output. If it fails, this program ends with that output."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        sys.exit(f"{done.stdout}\nfailed: {' '.join(map(str, command))}")
    return done.stdout


def tool(*arguments: str | Path, cwd: Path | None = None, **variables: str) -> str:
    return run(sys.executable, "-m", *arguments, cwd=cwd, **variables)


def enter_tools() -> None:
    """Starts this program again in an environment that holds requirements.txt."""
    if Path(sys.prefix) == TOOLS:
        return
    python = TOOLS / "bin" / "python"
    if not python.exists():
        venv.create(TOOLS, with_pip=True)
    os.environ.pop("PYTHONPATH", None)
    run(python, "-m", "pip", "install", "-r", HERE / "requirements.txt")
    os.environ["PATH"] = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
    os.execv(python, [str(python), *sys.argv])


def conda(package: str, version: str, subdir: str) -> Path:
    """The folder of a conda-forge package for a platform, fetched on first use."""
    import rattler
    from rattler.package_streaming import download_and_extract

    prefix = WORK / f"{package}-{version}-{subdir}"
    system = {
        "linux": {"__unix": "0", "__linux": "5", "__glibc": "2.28"},
        "osx": {"__unix": "0", "__osx": "11.0"},
        "win": {"__win": "10"},
    }[subdir.split("-")[0]]
    given = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(number), rattler.BuildString("0")
        )
        for name, number in system.items()
    ]

    async def fetch() -> None:
        build = "[build=*t]" if version.endswith("t") else ""  # a free-threaded CPython
        specs, subdirs = [f"{package}=={version.removesuffix('t')}{build}"], [subdir, "noarch"]
        found = await rattler.solve(
            ["conda-forge"], specs, platforms=subdirs, virtual_packages=given
        )
        if "__osx" in system:  # installing would need Apple's codesign, and only headers are wanted
            (record,) = [record for record in found if record.name.normalized == package]
            await download_and_extract(rattler.Client(), record.url, prefix)
        else:
            await rattler.install(
                found, prefix, platform=rattler.Subdir(subdir), show_progress=False
            )

    if not (prefix / "fetched").exists():
        asyncio.run(fetch())
        (prefix / "fetched").touch()
    return prefix


def unpack_sdist(name: str) -> Path:
    """A fresh copy of the sdist's contents."""
    shutil.rmtree(WORK / name, ignore_errors=True)
    with tarfile.open(built("*.tar.gz")) as archive:
        archive.extractall(WORK / name, filter="data")
    return next((WORK / name).iterdir())


def built(pattern: str) -> Path:
    found = sorted(DIST.glob(pattern))
    if len(found) != 1:
        sys.exit(f"expected one {pattern} in {DIST}, found {len(found)}: run wheels/make.py")
    return found[0]
