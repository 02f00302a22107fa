"""The rows of an evidence table. A table that came in keeps its own columns, ahead of ours."""

import itertools
import json
import tempfile
from collections.abc import Iterator
from typing import TypeAlias

from bottomline.reports import wording
from bottomline.reports.report import Report
from bottomline.results import Summary, summary_of

Cell: TypeAlias = str | int | None


def _cells(summary: Summary) -> dict[str, Cell]:
    study, answers = summary.study, {True: "yes", False: "no", None: None}
    return {
        "id": summary.id,
        "title": summary.title,
        "retracted": "RETRACTED" if summary.retracted else answers[summary.retracted],
        "summary": " ".join(wording.lead_in(sentence) + sentence.text for sentence in summary.sentences),
        "design": study.design,
        "sample_size": study.sample_size,
        "population": study.population.text if study.population else None,
        "interventions": "; ".join(span.text for span in study.interventions),
        "outcomes": "; ".join(span.text for span in study.outcomes),
        "effects": "; ".join(
            f"{wording.estimate(e)}{f' [{e.outcome.text}]' if e.outcome else ''}" for e in study.effects
        ),
        "direction": study.direction,
        "side": study.side,
        "on_topic": answers[summary.on_topic],
        "status": summary.status,
        "problem": summary.problem,
        "asked": summary.asked,
        "authors": "; ".join(summary.authors),
        "year": summary.year,
        "journal": summary.journal,
        "pmid": summary.pmid,
        "doi": summary.doi,
        "abstract": summary.abstract,
    }


def _entries(report: Report) -> Iterator[tuple[dict[str, str], dict[str, Cell]]]:
    brief = report.brief
    if brief is None:
        yield from ((dict(summary.columns), _cells(summary)) for summary in report.summaries)
        return
    aside = [(summary_of(each.record, asked=brief.question), each.reason) for each in brief.excluded]
    for summary, reason in [*((study, None) for study in brief.studies), *aside]:
        quoted = " ".join(s.text for s in brief.bottom_line if s.record_id == summary.id and not reason)
        across = {
            "set_aside": reason,
            "in_bottom_line": quoted,
            "overall_verdict": brief.verdict,
            "overall_grade": wording.grade(brief),
        }
        yield dict(summary.columns), _cells(summary) | across | ({"status": "set aside"} if reason else {})


def _unused(name: str, taken: set[str]) -> str:
    options = itertools.chain([name, f"{name} (bottomline)"], (f"{name} (bottomline {n})" for n in itertools.count(2)))
    return next(option for option in options if option not in taken)


def rows(report: Report) -> Iterator[list[Cell]]:
    """Yield the header, then the rows. They wait on disk until every input's columns are known."""
    theirs: dict[str, None] = {}
    ours = list(_cells(Summary()))
    with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
        for own, cells in _entries(report):
            theirs |= dict.fromkeys(own)
            ours = list(cells)
            waiting.write(json.dumps([own, list(cells.values())]) + "\n")
        taken = {name.lower() for name in theirs}
        yield [*theirs, *(_unused(name, taken) for name in ours)]
        waiting.seek(0)
        for own, values in map(json.loads, waiting):
            yield [*map(own.get, theirs), *values]
