"""Real Ray, on loopback."""

import contextlib
import importlib.util
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import commands
from support.commands import run
from support.made_up import QUESTION
from support.shards import shards, write_inputs

from bottomline.batch.on_ray import kept_on_loopback

pytestmark = [
    pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="needs the ray extra"),
    pytest.mark.skipif(sys.platform != "linux", reason="finds Ray's worker through /proc"),
]


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ray")
    arguments = ("batch", write_inputs(folder / "in", [4500, 2500, 10]), "-q", QUESTION)
    run(*arguments, "-o", folder / "local", "--jobs", 2)
    return arguments, shards(folder / "local")


def writers_to(folder):
    """The processes that have a shard of this run open: only ever our own workers."""
    for link in Path("/proc").glob("[0-9]*/fd/*"):
        with contextlib.suppress(OSError):
            if str(link.readlink()).startswith(f"{folder}/.part-"):
                yield int(link.parts[2])


def test_a_killed_worker_loses_nothing(job, tmp_path):
    arguments, expected = job
    with commands.start(*arguments, "-o", tmp_path, "--engine", "ray", "--jobs", 2) as process:
        workers = []
        commands.wait_for(lambda: workers.extend(writers_to(tmp_path)) or workers, process)
        assert workers[0] != process.pid
        os.kill(workers[0], 9)
        assert process.wait(280) == 0
    assert len(expected) == 6
    assert shards(tmp_path) == expected
    assert not list(tmp_path.glob("*.partial"))


def test_joining_a_cluster(job, tmp_path):
    arguments, expected = job
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    start = [Path(sys.executable).with_name("ray"), "start", "--head", "--block", f"--port={port}", "--num-cpus=2"]
    start += ["--include-dashboard=false", "--disable-usage-stats", "--node-ip-address=127.0.0.1"]
    with (
        kept_on_loopback(),
        subprocess.Popen(start, stdout=subprocess.PIPE, text=True, env=os.environ | {"PYTHONUNBUFFERED": "1"}) as head,
    ):
        try:
            assert any("Ray runtime started" in line for line in head.stdout)
            time.sleep(1)
            assert run(*arguments, "-o", tmp_path, "--address", f"127.0.0.1:{port}").returncode == 0
        finally:
            head.terminate()
            head.communicate()
    assert shards(tmp_path) == expected


def test_rays_own_web_requests_end_on_loopback():
    from requests.utils import get_environ_proxies

    with kept_on_loopback():
        assert get_environ_proxies("http://metadata.example/")["http"].startswith("http://127.0.0.1:")
