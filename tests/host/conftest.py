import random

import pytest


@pytest.fixture(autouse=True)
def _repeatable_system(monkeypatch, request):
    """An unseeded table gets the same "system" randomness in every run of a test."""
    monkeypatch.setattr(random, "_urandom", random.Random(request.node.name).randbytes)
