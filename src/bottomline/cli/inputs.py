"""Read the files named on a command line, telling the user of whatever is wrong with them."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from bottomline.cli.messages import tell
from bottomline.cli.options import parse_columns
from bottomline.errors import InputError
from bottomline.readers.formats import check_options
from bottomline.readers.sources import NO_ABSTRACTS, files_in, only_records, read_changes
from bottomline.records import Record

STANDARD_INPUT = Path("-")


class Inputs:
    def __init__(self, given: Sequence[Path], format: str | None, columns: tuple[str, ...], strict: bool) -> None:
        self.format, self.columns, self._strict = format and format.lower(), parse_columns(columns), strict
        check_options(self.format, self.columns)
        self.files = [file for path in given for file in ([path] if path == STANDARD_INPUT else files_in(path))]
        self.failures = 0

    def records(self) -> Iterator[Record]:
        """A bad file is reported and the rest go on. If nothing at all can be read, that is the error."""
        readable = 0
        for file in self.files:
            name, count, with_abstract = "standard input" if file == STANDARD_INPUT else str(file), 0, 0
            if file == STANDARD_INPUT and sys.stdin.isatty():
                tell(
                    "Paste the abstracts, then press Enter and "
                    f"{'Ctrl-Z, Enter' if sys.platform == 'win32' else 'Ctrl-D'}."
                )
            try:
                source = sys.stdin.buffer if file == STANDARD_INPUT else file
                for record in only_records(read_changes(source, self.format, self.columns, name)):
                    if record.problem and self._strict:
                        raise InputError(f"{record.problem}.")
                    if record.problem:
                        tell(f"Warning: {record.problem}.")
                    count, with_abstract = count + (not record.problem), with_abstract + bool(record.abstract)
                    yield record
            except InputError as error:
                if self._strict or not (readable or count or len(self.files) > 1):
                    raise
                self.failures += 1
                tell(f"Error: {error}")
            readable += count
            if count and not with_abstract and (count > 1 or len(self.files) == 1):
                tell(f"Warning: {name} {NO_ABSTRACTS}")
            if not readable and file is self.files[-1]:
                raise InputError("No record could be read.")
