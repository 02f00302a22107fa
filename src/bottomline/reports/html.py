"""One self-contained HTML page. The web page is drawn by the same templates."""

import functools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import jinja2

from bottomline.reports import wording
from bottomline.reports.forest import forest
from bottomline.reports.report import Report
from bottomline.results import Sentence, Summary
from bottomline.text.headings import split_heading

TEMPLATES = Path(__file__).parent / "templates"


def sections(
    summary: Summary, marked: Sequence[Sentence]
) -> Iterator[tuple[str | None, list[tuple[str, Sentence | None]]]]:
    """Each section's heading, and its text in pieces that are a marked sentence or lie between them."""
    abstract, offset = summary.abstract or "", 0
    in_order = sorted({sentence.start: sentence for sentence in marked}.values(), key=lambda sentence: sentence.start)
    for line in abstract.split("\n"):
        heading, body = split_heading(line)
        at, end, pieces = offset + body, offset + len(line), []
        for sentence in (sentence for sentence in in_order if offset <= sentence.start < end):
            pieces += [(abstract[at : sentence.start], None), (sentence.text, sentence)]
            at = sentence.end
        yield heading, [*pieces, (abstract[at:end], None)]
        offset = end + 1


@functools.cache
def environment(*more_templates: Path) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader([TEMPLATES, *more_templates]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"wording": wording, "forest": forest, "sections": sections}
    return templates


def write(report: Report, out: BinaryIO) -> None:
    out.writelines(part.encode() for part in environment().get_template("report.html").generate(report._asdict()))
