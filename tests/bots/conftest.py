import importlib
import os
import shlex
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def import_fit():
    """Imports a module of benchmarks/fit, which needs PyTorch and a compiler."""
    pytest.importorskip("torch")
    if not shutil.which(shlex.split(os.environ.get("CXX", "c++"))[0]):
        pytest.skip("no compiler")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "benchmarks" / "fit")
        yield importlib.import_module
