"""Run the tasks on Ray Data, which schedules them and retries those whose worker dies."""

import contextlib
import json
import logging
import os
import socket
from collections.abc import Iterator, Sequence
from typing import Any

from bottomline.batch.tasks import Outcome, Task, run_task
from bottomline.errors import BottomlineError, require_extra


@contextlib.contextmanager
def kept_on_loopback() -> Iterator[None]:
    """Set the environment in which a Ray started here contacts nothing outside this machine.

    Even with usage reporting off, Ray asks cloud metadata addresses where it is running. A proxy that
    refuses every connection, a port that we hold and never listen on, ends those requests here.
    """
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        proxies = {"http_proxy": f"http://127.0.0.1:{refusing.getsockname()[1]}", "no_proxy": "127.0.0.1,localhost"}
        settings = {
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }  # the second means loopback
        before = dict(os.environ)
        os.environ.update(settings | proxies | {name.upper(): value for name, value in proxies.items()})
        try:
            yield
        finally:
            os.environ.clear()
            os.environ.update(before)


@contextlib.contextmanager
def connected(address: str | None, jobs: int | None) -> Iterator[int]:
    """Start a local Ray, or join the cluster at `address`, and yield how many cores it has."""
    require_extra("ray", "ray", "pyarrow")
    with contextlib.nullcontext() if address else kept_on_loopback():
        import ray

        local: dict[str, Any] = {} if address else {"num_cpus": jobs, "include_dashboard": False}
        try:
            ray.init(address or "local", logging_level=logging.ERROR, log_to_driver=False, **local)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise BottomlineError(
                f"Ray cannot be reached: {error}. Check --address, or leave it out to start Ray here."
            ) from error
        try:
            yield max(1, int(ray.cluster_resources().get("CPU", 1)))
        finally:
            ray.shutdown()


def run_on_ray(tasks: Sequence[Task]) -> Iterator[Outcome]:
    import ray.data

    logging.getLogger("ray.data").setLevel(logging.ERROR)
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = context.print_on_execution_start = False
    try:
        numbers = ray.data.range(len(tasks), override_num_blocks=len(tasks))
        for row in numbers.map(lambda row: {"outcome": json.dumps(run_task(tasks[row["id"]]))}).iter_rows():
            yield Outcome(*json.loads(row["outcome"]))
    except ray.exceptions.RayError as error:
        raise BottomlineError(
            f"A task failed on Ray: {str(error).strip().splitlines()[-1]}. Every node needs bottomline, and the same "
            "paths to the files and the output. Run the command again to resume."
        ) from error
