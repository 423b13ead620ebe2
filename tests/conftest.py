import random

import pytest
from hypothesis import settings

import trickbit
from trickbit._core import job

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
