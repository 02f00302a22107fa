"""How time and memory grow, what a second core gives, and a large library. Needs POSIX.

python benchmarks/scale.py [growth] [cores] [library] [xml]
"""

import filecmp
import gzip
import itertools
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from corpus import COMMAND, QUESTION, write_varied

import bottomline
from bottomline.evaluation.corpus import read_inquiries

SMALL, LARGE = 20_000, 200_000
# A child's peak starts at its parent's size, so a small go-between starts the command and reports it.
PEAK = (
    "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
)


def measure(*arguments):
    """Seconds, and the peak megabytes of the largest process."""
    started = time.perf_counter()
    peak = subprocess.check_output(
        [sys.executable, "-c", PEAK, *COMMAND, *map(str, arguments)], stderr=subprocess.DEVNULL
    )
    return time.perf_counter() - started, int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def varied(folder, count):
    path = folder / f"{count}.jsonl"
    return path if path.exists() else write_varied(path, count)


def growth(folder):
    times = []
    for count in (SMALL, LARGE):
        seconds, peak = measure(
            "batch", varied(folder, count), "-q", QUESTION, "-o", folder / f"out{count}", "--jobs", 2
        )
        size = sum(shard.stat().st_size for shard in (folder / f"out{count}").iterdir())
        times.append(seconds)
        print(
            f"batch of {count:,} on two cores: {seconds:.0f} s, {peak:.0f} MB a worker, {size / count / 1e3:.1f} "
            "kB a record"
        )
    print(f"Ten times the records take {times[1] / times[0]:.1f} times as long")


def cores(folder):
    outputs = {jobs: folder / f"jobs{jobs}.jsonl" for jobs in (1, 2)}
    one, two = (
        measure("summarise", "-q", QUESTION, varied(folder, SMALL), "-o", path, "-j", jobs)[0]
        for jobs, path in outputs.items()
    )
    print(f"summarise of {SMALL:,}: {one:.0f} s, and {one / two:.2f} times faster on two cores")
    print(f"The same bytes: {filecmp.cmp(*outputs.values(), shallow=False)}")


def library(folder):
    seconds, peak = measure("library", "add", folder / "library", varied(folder, LARGE))
    size = sum(file.stat().st_size for file in (folder / "library").rglob("*"))
    print(f"library add: {LARGE / seconds:,.0f} records a second, {peak:.0f} MB, {size / LARGE / 1e3:.1f} kB a record")
    opened, waits = bottomline.Library(folder / "library"), []
    for inquiry in read_inquiries(Path(os.environ["BOTTOMLINE_DATA"], "ebmsum"), "all"):
        started = time.perf_counter()
        opened.search(inquiry.question)
        waits.append(1000 * (time.perf_counter() - started))
    print(
        f"search: median {statistics.median(waits):.0f} ms, 95th percentile "
        f"{statistics.quantiles(waits, n=20)[-1]:.0f} ms"
    )


def xml(folder):
    with gzip.open(Path(os.environ["BOTTOMLINE_DATA"], "exports/pubmed_xml/update_pubmed26n1335.xml.gz")) as real:
        articles = re.findall(rb"<PubmedArticle>.*?</PubmedArticle>", real.read(), re.S)
    with gzip.open(folder / "bulk.xml.gz", "wb", compresslevel=1) as file:
        file.writelines(
            [b"<PubmedArticleSet>\n", *itertools.islice(itertools.cycle(articles), 30_000), b"</PubmedArticleSet>"]
        )
    seconds, peak = measure("summarise", "-q", QUESTION, folder / "bulk.xml.gz", "-o", folder / "bulk.jsonl")
    print(f"A PubMed file of 30,000, read and summarised on one core: {seconds:.0f} s, {peak:.0f} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (growth, cores, library, xml)}
    with tempfile.TemporaryDirectory() as name:
        for part in sys.argv[1:] or parts:
            parts[part](Path(name))
