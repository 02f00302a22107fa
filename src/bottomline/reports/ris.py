"""RIS for Zotero and EndNote, with the summary in a note."""

from collections.abc import Iterator
from typing import BinaryIO

from bottomline.records import Record
from bottomline.reports import wording
from bottomline.reports.report import Report
from bottomline.results import Brief, Summary


def write(report: Report, out: BinaryIO) -> None:
    overall = list(_brief_notes(report.brief)) if report.brief else []
    for summary in report.summaries:
        out.write(_record(summary, [_note(summary), *overall]))
    for each in report.brief.excluded if report.brief else ():
        out.write(_record(each.record, [f"bottomline set this aside: {each.reason}."]))


def _note(summary: Summary) -> str:
    quotes = (f"“{sentence.text}”" for sentence in summary.sentences)
    return " ".join(filter(None, (f"bottomline, on “{summary.asked}”:", wording.note(summary), *quotes)))


def _brief_notes(brief: Brief) -> Iterator[str]:
    quotes = (f"“{sentence.text}” [{sentence.record_id}]" for sentence in brief.bottom_line)
    yield " ".join(
        filter(None, ("Across studies:", *quotes, wording.verdict(brief), wording.grade(brief), brief.notice))
    )


def _record(record: Record, notes: list[str]) -> bytes:
    fields = [
        ("TY", "JOUR"),
        ("TI", record.title),
        *(("AU", author) for author in record.authors),
        ("PY", record.year),
        ("T2", record.journal),
        ("DO", record.doi),
        ("AN", record.pmid),
        ("DB", record.pmid and "PubMed"),
        ("UR", wording.link(record)),
        ("AB", record.abstract),
        ("M3", "; ".join(record.publication_types)),
        *(("KW", heading) for heading in record.mesh),
        *(("N1", note) for note in [record.retracted and wording.RETRACTED, *notes]),
    ]
    # One line a value: text after a line break could pass for a tag.
    lines = [f"{tag}  - {' '.join(str(value).split())}" for tag, value in fields if value]
    return "\r\n".join([*lines, "ER  - ", "", ""]).encode()
