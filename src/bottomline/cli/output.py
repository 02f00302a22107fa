"""Send a report to standard output or to a file."""

import contextlib
import itertools
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from bottomline.errors import BottomlineError, UsageError
from bottomline.files import replacing
from bottomline.reports.formats import FORMATS, choose_format
from bottomline.reports.report import Report


def check_target(path: Path, inputs: Iterable[Path]) -> None:
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Give -o the name of a file.")
    if not path.parent.is_dir():
        raise BottomlineError(f"{path} cannot be written: there is no folder {path.parent}.")
    if path.exists() and any(_is_same(path, given) for given in inputs):
        raise UsageError(f"{path} is also an input, and would be overwritten. Give -o another name.")


def _is_same(path: Path, given: Path) -> bool:
    with contextlib.suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()) if str(given) == "-" else given.stat())
    return False


class Destination:
    """Checked before any work is done."""

    def __init__(self, format: str | None, path: Path | None, inputs: Iterable[Path] = ()) -> None:
        self._path = None if str(path) == "-" else path
        self._format = choose_format(format, self._path)
        self.is_terminal = self._path is None and sys.stdout.isatty()
        if self._path:
            check_target(self._path, inputs)
        elif self.is_terminal and self._format is FORMATS["xlsx"]:
            raise UsageError("A workbook cannot be shown in a terminal. Add -o table.xlsx.")

    def write(self, report: Report) -> None:
        summaries = iter(report.summaries)
        first = list(itertools.islice(summaries, 1))  # if the input is unreadable, fail before writing anything
        with self._open() as out:
            self._format.write(report._replace(summaries=itertools.chain(first, summaries)), out)
            out.flush()

    @contextlib.contextmanager
    def _open(self) -> Iterator[BinaryIO]:
        if self._path is None:
            yield sys.stdout.buffer
            return
        is_special = self._path.exists() and not self._path.is_file()  # such as a pipe, which must not be replaced
        try:
            with self._path.open("wb") if is_special else replacing(self._path.resolve()) as file:
                yield file
        except OSError as error:
            raise BottomlineError(
                f"{self._path} cannot be written: {error.strerror}. Close it if it is open, and check the disk."
            ) from error
