"""JSON and JSON Lines: exactly `to_dict()`."""

import json
from typing import BinaryIO

from bottomline.reports.report import Report
from bottomline.results import Brief, Summary


def encode(result: Summary | Brief) -> bytes:
    return json.dumps(result.to_dict(), ensure_ascii=False, check_circular=False).encode()


def write_lines(report: Report, out: BinaryIO) -> None:
    out.writelines(encode(result) + b"\n" for result in ([report.brief] if report.brief else report.summaries))


def write_document(report: Report, out: BinaryIO) -> None:
    if report.brief:
        out.write(json.dumps(report.brief.to_dict(), ensure_ascii=False, indent=1).encode() + b"\n")
        return
    out.write(b"[")
    out.writelines((b",\n" if index else b"\n") + encode(summary) for index, summary in enumerate(report.summaries))
    out.write(b"\n]\n")
