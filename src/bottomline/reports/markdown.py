"""Markdown, with every sign in the records' text escaped."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from bottomline.reports import wording
from bottomline.reports.report import Report
from bottomline.results import Brief, Summary

_SIGNS = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=]|(?<=\d)[.)](?= )|(?<=\w):(?=//)")


def escape(text: str) -> str:
    return _SIGNS.sub(lambda sign: sign[0] if sign[0] in ".)" and sign.start() > 9 else f"\\{sign[0]}", text)


def write(report: Report, out: BinaryIO) -> None:
    out.writelines(f"{block}\n\n".encode() for block in _blocks(report))


def _blocks(report: Report) -> Iterator[str]:
    yield f"# {escape(report.question or 'Summaries')}"
    if brief := report.brief:
        yield from _head(brief)
    for number, summary in enumerate(report.summaries, 1):
        yield from _study(number, summary, report.question)
    if brief and brief.excluded:
        yield "## Set aside"
        yield "\n".join(
            f"- {'**RETRACTED.** ' * bool(each.record.retracted)}"
            + escape(f"{wording.citation(each.record)} ({each.reason})")
            for each in brief.excluded
        )
    if brief:
        yield escape(" Query: ".join(filter(None, (wording.search(brief), brief.search.query))))


def _head(brief: Brief) -> Iterator[str]:
    numbers = wording.numbers(brief)
    yield "## Bottom line"
    yield from (f"> {escape(f'{sentence.text} [{numbers[sentence.record_id]}]')}" for sentence in brief.bottom_line)
    yield from (f"**{line}**" for line in (wording.verdict(brief), wording.grade(brief)) if line)
    yield from (
        (f"*{brief.notice}*", "## Studies, strongest first") if brief.studies else (wording.no_bottom_line(brief),)
    )


def _study(number: int, summary: Summary, question: str | None) -> Iterator[str]:
    name, address = escape(wording.title(summary)), wording.link(summary)
    yield f"### {number}. [{name}](<{address}>)" if address else f"### {number}. {name}"
    if summary.retracted:
        yield f"**{wording.RETRACTED}**"
    if summary.asked and summary.asked != question:
        yield f"Question: {escape(summary.asked)}"
    details = " · ".join(filter(None, (wording.byline(summary), *wording.facts(summary), wording.side(summary))))
    yield from (escape(line) for line in (details, wording.note(summary)) if line)
    if summary.sentences:
        yield "\n".join(f"- {escape(wording.lead_in(sentence) + sentence.text)}" for sentence in summary.sentences)
