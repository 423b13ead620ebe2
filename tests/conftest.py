import os
import random
import signal
import sys

import pytest
from hypothesis import settings

import trickbit
from trickbit._core import job

pytest_plugins = ["cli_fixtures", "server_fixtures"]

os.environ["LANGUAGE"] = "en"  # whatever the locale of the person who runs the tests

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the tests of Ctrl-C would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)

if sys.platform == "win32" and "WINEPREFIX" in os.environ:

    @pytest.fixture(autouse=True)
    def _no_process_pools(monkeypatch, request):
        def skip(*arguments):
            pytest.skip("Python's own ProcessPoolExecutor hangs under Wine 8")

        monkeypatch.setattr("trickbit._base.executors.ProcessPoolExecutor", skip)
        if "arena_bot.py" in request.node.name:
            skip()


@pytest.fixture(params=job.paths())
def path(request):
    """Runs a test once on each vector path of this CPU."""
    before = trickbit.simd()
    job.cap_path(request.param)
    yield request.param
    job.cap_path(before)


@pytest.fixture
def rng(request):
    """A generator seeded by the test's name."""
    return random.Random(request.node.name)
