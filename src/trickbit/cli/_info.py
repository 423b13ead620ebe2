"""`trickbit info`."""

import platform

import numpy as np

import trickbit
from trickbit._base import checks
from trickbit._core.job import paths
from trickbit.cli._options import Json
from trickbit.cli._output import say, say_json


def info(as_json: Json = False) -> None:
    """Show the version and the vector path in use.

    The variable TRICKBIT_SIMD caps the path.

    Examples:
        trickbit info
        trickbit info --json
    """
    facts = {
        "version": trickbit.__version__,
        "simd": trickbit.simd(),
        "simd_available": paths(),
        "cores": checks.workers(-1),
        "python": platform.python_version(),
        "numpy": np.__version__,
        "platform": f"{platform.system()} {platform.machine()}",
    }
    if as_json:
        say_json(facts)
        return
    say(f"trickbit {facts['version']}", "bold")
    say(f"vector path  {facts['simd']} (this processor has {', '.join(paths())})")
    say(f"cores        {facts['cores']}")
    say(f"platform     {facts['platform']}, Python {facts['python']}, NumPy {facts['numpy']}")
