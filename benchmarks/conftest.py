import pytest

from harness import on_path
from trickbit._core import job


@pytest.fixture(params=job.paths())
def path(request):
    """Runs a benchmark once on each vector path of this CPU."""
    with on_path(request.param):
        yield request.param
