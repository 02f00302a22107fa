import os
import signal
import socket
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support.replay import Replay

import bottomline
from bottomline import examples

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A background job ignores Ctrl-C, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# No test may reach a real service, even by a default: this port is ours, and refuses every connection.
_REFUSING = socket.socket()
_REFUSING.bind(("127.0.0.1", 0))
for name in ("BOTTOMLINE_PUBMED_URL", "BOTTOMLINE_EUROPEPMC_URL"):
    os.environ[name] = f"http://127.0.0.1:{_REFUSING.getsockname()[1]}"
for name in ("NCBI_API_KEY", "NCBI_EMAIL", "BOTTOMLINE_TOKEN", "BOTTOMLINE_VOCABULARY"):
    os.environ.pop(name, None)


@pytest.fixture(autouse=True)
def _own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("BOTTOMLINE_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("BOTTOMLINE_DATA"):
        pytest.skip("needs the public data sets: set BOTTOMLINE_DATA")
    return Path(os.environ["BOTTOMLINE_DATA"])


@pytest.fixture(scope="session")
def records():
    return list(bottomline.read(examples.RECORDS))


@pytest.fixture
def replay(monkeypatch):
    with Replay() as server:
        for name in ("BOTTOMLINE_PUBMED_URL", "BOTTOMLINE_EUROPEPMC_URL"):
            monkeypatch.setenv(name, server.address)
        yield server
