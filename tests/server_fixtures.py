"""The fixtures that run the server."""

import contextlib

import pytest
from serving import PATIENCE, Api, Server

QUICK = {"rate": 1e6, "pace": 0, "think_ms": 2}


def need_extras():
    for name in ("fastapi", "httptools", "uvicorn", "platformdirs"):
        pytest.importorskip(name)
    return pytest.importorskip("httpx2")


@pytest.fixture
def run_app(tmp_path):
    """Runs the application in this process, on `tmp_path`."""
    need_extras()
    from fastapi.testclient import TestClient

    from trickbit.server import create_app

    @contextlib.contextmanager
    def run(**options):
        with TestClient(create_app(tmp_path, **QUICK | options)) as client:
            yield Api(client)

    return run


@pytest.fixture
def api(run_app):
    with run_app() as api:
        yield api


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The command itself, with its routes as `.api`. It must log nothing."""
    httpx = need_extras()
    options = [f"--{name.replace('_', '-')}={value}" for name, value in QUICK.items()]
    with (
        Server(tmp_path_factory.mktemp("server"), *options) as server,
        httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as client,
    ):
        server.api = Api(client)
        yield server
    assert server.log.read_text() == ""
