"""The report formats. A writer is imported only when it is used."""

import pkgutil
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from bottomline.errors import UsageError

if TYPE_CHECKING:
    from bottomline.reports.report import Report


class Format(NamedTuple):
    writer: str
    suffixes: tuple[str, ...]
    media_type: str

    def write(self, report: "Report", out: BinaryIO) -> None:
        pkgutil.resolve_name(f"bottomline.reports.{self.writer}")(report, out)


FORMATS = {
    "text": Format("text:write", (".txt",), "text/plain"),
    "json": Format("json_reports:write_document", (".json",), "application/json"),
    "jsonl": Format("json_reports:write_lines", (".jsonl", ".ndjson"), "application/x-ndjson"),
    "csv": Format("spreadsheets:write_csv", (".csv",), "text/csv"),
    "xlsx": Format(
        "spreadsheets:write_xlsx", (".xlsx",), "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    ),
    "markdown": Format("markdown:write", (".md", ".markdown"), "text/markdown"),
    "html": Format("html:write", (".html", ".htm"), "text/html"),
    "ris": Format("ris:write", (".ris",), "application/x-research-info-systems"),
}


def choose_format(name: str | None, output: Path | None) -> Format:
    if name is None and (output is None or not output.suffix):
        return FORMATS["text"]
    wanted = f".{name.lower()}" if name else output.suffix.lower() if output else ""
    for known, format in FORMATS.items():
        if wanted in (f".{known}", *format.suffixes):
            return format
    raise UsageError(f"There is no report format {wanted[1:]!r}. Choose one with --format: {', '.join(FORMATS)}.")
