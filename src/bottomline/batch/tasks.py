"""One worker's share of a run. A shard's name and content depend only on its input, so doing it twice is harmless."""

import collections
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from bottomline.errors import InputError
from bottomline.files import replacing
from bottomline.readers.sources import read
from bottomline.records import Record
from bottomline.summarising import Summariser, batches

SHARD_RECORDS = 2000


@dataclass(frozen=True)
class Task:
    """Every `lanes`-th shard of one file, so that several workers can share a large one."""

    summarisers: tuple[Summariser, ...]
    source: Path
    number: int
    output: Path
    format: str
    lane: int
    lanes: int


class Outcome(NamedTuple):
    number: int
    counts: dict[str, int]
    error: str | None


def shard_prefix(number: int) -> str:
    return f"part-{number:05}-"


def run_task(task: Task) -> Outcome:
    counts: collections.Counter[str] = collections.Counter()
    held: list[Record] = []
    error = None
    try:
        for record in read(task.source):
            counts["records"] += 1
            counts["unreadable"] += bool(record.problem)
            held.append(record)
            if len(held) == SHARD_RECORDS:
                _write_shard(task, counts["records"] - len(held), held)
                held = []
    except InputError as failure:
        error = str(failure)
    if held:
        _write_shard(task, counts["records"] - len(held), held)
    return Outcome(task.number, {name: counts[name] for name in ("records", "unreadable")}, error)


def _write_shard(task: Task, first: int, records: list[Record]) -> None:
    shard = first // SHARD_RECORDS
    path = task.output / f"{shard_prefix(task.number)}{shard:05}.{task.format}"
    if shard % task.lanes != task.lane or path.exists():
        return

    def groups() -> Iterator[list[dict[str, Any]]]:
        for summariser in task.summarisers:
            summaries = (summary for batch in batches(records) for summary in summariser(batch))
            yield [
                {**each.to_dict(), "source": str(task.source), "position": at}
                for at, each in enumerate(summaries, first + 1)
            ]

    with replacing(path) as file:
        if task.format == "parquet":
            from bottomline.batch.parquet import write_parquet

            write_parquet(groups(), file)
        else:
            _write_json_lines(groups(), file)


def _write_json_lines(groups: Iterator[list[dict[str, Any]]], file: BinaryIO) -> None:
    file.writelines(json.dumps(row, ensure_ascii=False).encode() + b"\n" for rows in groups for row in rows)
