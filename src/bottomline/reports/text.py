"""Text for a terminal, or for a plain file."""

import shutil
import textwrap
from collections.abc import Iterator
from typing import BinaryIO

from bottomline.reports import wording
from bottomline.reports.report import Report
from bottomline.results import Brief, Summary

Line = tuple[str, str, str]  # what hangs in the margin, the text, and its style
_BLANK = ("", "", "")


def write(report: Report, out: BinaryIO) -> None:
    if out.isatty():
        _show(_lines(report))
    else:
        out.writelines(f"{margin}{text}\n".encode() for margin, text, _ in _lines(report))


def _show(lines: Iterator[Line]) -> None:
    from rich.console import Console

    console, width = Console(highlight=False), min(shutil.get_terminal_size().columns - 1, 100)
    for margin, text, style in lines:
        wrapped = textwrap.fill(
            text, max(width, 30), initial_indent=margin, subsequent_indent=" " * len(margin), break_on_hyphens=False
        )
        console.out(wrapped, style=style or None)


def _lines(report: Report) -> Iterator[Line]:
    if report.question:
        yield "", report.question, "bold"
    if report.brief:
        yield from _head(report.brief)
    for number, summary in enumerate(report.summaries, 1):
        yield from _study(number, summary, report.question)
    if report.brief:
        yield from _foot(report.brief)


def _head(brief: Brief) -> Iterator[Line]:
    yield from (_BLANK, ("", "BOTTOM LINE", "bold cyan"))
    numbers = wording.numbers(brief)
    for sentence in brief.bottom_line:
        yield "  • ", f"“{sentence.text}” [{numbers[sentence.record_id]}]", ""
    if not brief.studies:
        yield "  ", wording.no_bottom_line(brief), ""
        return
    yield _BLANK
    yield from (("  ", line, "bold") for line in (wording.verdict(brief), wording.grade(brief)) if line)
    yield from (("  ", brief.notice, "dim"), _BLANK, ("", "STUDIES, STRONGEST FIRST", "bold cyan"))


def _study(number: int, summary: Summary, question: str | None) -> Iterator[Line]:
    margin = f"[{number}] "
    indent = " " * len(margin)
    yield from (_BLANK, (margin, wording.title(summary), "bold"))
    if summary.retracted:
        yield indent, wording.RETRACTED, "bold white on red"
    if summary.asked and summary.asked != question:
        yield indent, f"Question: {summary.asked}", ""
    details = (
        (wording.byline(summary), "dim"),
        (" · ".join(filter(None, [*wording.facts(summary), wording.side(summary)])), "cyan"),
        (wording.note(summary), "yellow"),
    )
    yield from ((indent, text, style) for text, style in details if text)
    yield from ((f"{indent}• ", wording.lead_in(sentence) + sentence.text, "") for sentence in summary.sentences)
    yield from _explanation(summary, indent)


def _explanation(summary: Summary, indent: str) -> Iterator[Line]:
    if summary.explanation == () and summary.sentences:
        yield indent, "This method gives no scores to explain.", "dim"
    current = None
    for row in summary.explanation or ():
        if row.round != current:
            current = row.round
            yield from (_BLANK, (indent, f"Scores, round {current} (* chosen)", "bold"))
        opening = textwrap.shorten((summary.abstract or "")[row.start : row.end], 70, placeholder="…")
        yield f"{indent}{'*' if row.chosen else ' '} {row.score:+.4f} ", opening, ""
        yield indent + " " * 10, ", ".join(f"{name} {share:+.4f}" for name, share in row.shares.items()), "dim"


def _foot(brief: Brief) -> Iterator[Line]:
    if brief.excluded:
        yield from (_BLANK, ("", "SET ASIDE", "bold cyan"))
    for each in brief.excluded:
        flag = "RETRACTED. " if each.record.retracted else ""
        yield "  • ", f"{flag}{wording.citation(each.record)} ({each.reason})", "red" if flag else ""
    yield from (_BLANK, ("", wording.search(brief), "dim"))
    for label, query in (("Query: ", brief.search.query), ("Searched as: ", brief.search.translation)):
        if query:
            yield label, query, "dim"
