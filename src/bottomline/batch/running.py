"""Run, or resume, a batch."""

import collections
import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from bottomline.batch.manifest import Manifest, settings_of
from bottomline.batch.on_ray import connected, run_on_ray
from bottomline.batch.tasks import Task, run_task
from bottomline.errors import BottomlineError, UsageError, require_extra
from bottomline.parallel import ordered_map
from bottomline.readers.sources import files_in
from bottomline.summarising import Summariser


@contextlib.contextmanager
def _every_second(report: Callable[[], None]) -> Iterator[None]:
    """Workers may be on other machines, so progress is read off the output folder."""
    stopped = threading.Event()

    def repeat() -> None:
        while not stopped.wait(1):
            report()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def run_batch(
    summarisers: Sequence[Summariser],
    inputs: Sequence[Path],
    output: Path,
    *,
    format: str,
    jobs: int | None,
    on_ray: bool,
    address: str | None,
    progress: Callable[[int, int, int], None],
) -> list[dict[str, Any]]:
    """Return the manifest's entry for each file. `progress` is told of files done, files in all, and shards."""
    if format == "parquet":
        require_extra("parquet", "pyarrow")
    output = output.resolve()
    if any(output.is_relative_to(given.resolve()) for given in inputs):
        raise UsageError(
            "The output folder is inside an input, so its shards would be read as input. Put it elsewhere."
        )
    sources = list(dict.fromkeys(file.resolve() for given in inputs for file in files_in(given)))
    output.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(FileLock(output / ".lock", timeout=0))
        except Timeout:
            raise BottomlineError(f"Another run is writing to {output}. Wait for it, or stop it.") from None
        manifest = Manifest(output, settings_of(summarisers, format))
        left = manifest.unfinished(sources)
        if left:
            stack.enter_context(
                _every_second(
                    lambda: progress(len(sources) - len(left), len(sources), len(list(output.glob("part-*"))))
                )
            )
            workers = stack.enter_context(connected(address, jobs)) if on_ray else jobs or 1
            lanes = -(-workers // len(left))
            tasks = [
                Task(tuple(summarisers), Path(manifest.files[number]["path"]), number, output, format, lane, lanes)
                for number in left
                for lane in range(lanes)
            ]
            lanes_done: collections.Counter[int] = collections.Counter()
            for outcome in run_on_ray(tasks) if on_ray else ordered_map(run_task, tasks, workers):
                lanes_done[outcome.number] += 1
                if lanes_done[outcome.number] == lanes:
                    manifest.finish(outcome)
                    left.remove(outcome.number)
        manifest.remove_partial_shards()
    wanted = set(map(str, sources))
    return [entry for entry in manifest.files if entry["path"] in wanted]
