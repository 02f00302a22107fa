"""The page's own routes. They serve its script and are no public interface."""

import dataclasses
from pathlib import Path

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import FileResponse, HTMLResponse, PlainTextResponse

from bottomline import api, examples
from bottomline.reports import html, wording
from bottomline.reports.report import Report
from bottomline.results import Brief, Summary
from bottomline.search.finding import Finder
from bottomline.synthesis.brief import compose
from bottomline.web.recent import Recent
from bottomline.web.requests import AskRequest, FormatName, View
from bottomline.web.routes import report_response

_TEMPLATES = Path(__file__).parent / "templates"
_UNCLEAR = "unclear"


def _render(template: str, **values: object) -> str:
    return html.environment(_TEMPLATES).get_template(template).render(values)


def _listed(brief: Brief, view: View) -> list[Summary]:
    kept = [
        summary
        for summary in brief.studies
        if view.design in ("", summary.study.design or _UNCLEAR) and (summary.year or 0) >= (view.since or 0)
    ]
    if view.sort != "strength":
        kept.sort(key=lambda summary: -((summary.year if view.sort == "year" else summary.study.sample_size) or 0))
    return kept


def with_citations(brief: Brief, numbers: dict[str, int]) -> str:
    cited = {sentence.record_id for sentence in brief.bottom_line}
    parts = (
        [brief.question],
        [f"“{sentence.text}” [{numbers[sentence.record_id]}]" for sentence in brief.bottom_line]
        or [wording.no_bottom_line(brief)],
        [wording.verdict(brief), wording.grade(brief)],
        [
            f"[{numbers[s.id]}] {wording.citation(s)} {wording.link(s) or ''}".strip()
            for s in brief.studies
            if s.id in cited
        ],
        [wording.search(brief), brief.notice],
    )
    return "\n\n".join(filter(None, ("\n".join(filter(None, lines)) for lines in parts)))


def create_router(finder: Finder) -> APIRouter:
    router, recent = APIRouter(include_in_schema=False), Recent()

    @router.get("/")
    def page() -> Response:
        return HTMLResponse(_render("index.html", sources=finder.sources))

    @router.get("/page/report.css")
    def style() -> Response:
        return FileResponse(html.TEMPLATES / "report.css", media_type="text/css")

    @router.get("/page/example")
    def example() -> dict[str, object]:
        return {"question": examples.QUESTION, "records": [record.to_dict() for record in api.read(examples.RECORDS)]}

    @router.post("/page/briefs")
    def start(body: AskRequest) -> dict[str, str]:
        return {"key": recent.keep(body.prepare(finder))}

    def briefs(key: str, view: View) -> tuple[Brief, Brief]:
        """With every study, which fixes their numbers; and with those that are ticked."""
        whole = compose(recent.get(key))
        return whole, compose(recent.get(key), view.unticked) if view.unticked else whole

    @router.post("/page/briefs/{key}/view")
    def show(key: str, view: View) -> Response:
        whole, brief = briefs(key, view)
        listed, cited = _listed(whole, view), {sentence.record_id for sentence in brief.bottom_line}
        return HTMLResponse(
            _render(
                "results.html",
                whole=whole,
                brief=brief,
                view=view,
                listed=listed,
                # A cited study must be on the page for its citation to lead anywhere.
                page=[summary for place, summary in enumerate(listed) if place < view.shown or summary.id in cited],
                designs=dict.fromkeys(summary.study.design or _UNCLEAR for summary in whole.studies),
                years=sorted({summary.year for summary in whole.studies if summary.year}, reverse=True),
            )
        )

    @router.post("/page/briefs/{key}/citations")
    def citations(key: str, view: View) -> Response:
        whole, brief = briefs(key, view)
        return PlainTextResponse(with_citations(brief, wording.numbers(whole)))

    @router.post("/page/briefs/{key}/report/{format}")
    def report(key: str, format: FormatName, view: View) -> Response:
        return report_response(Report.of(compose(recent.get(key), view.unticked)), format)

    @router.get("/page/briefs/{key}/why")
    def why(key: str, id: str) -> Response:
        prepared = recent.get(key)
        records = [
            dataclasses.replace(each.record, question=None) for each in prepared.appraised if each.record.id == id
        ]
        summary = next(api.summarise(prepared.question, records, explain=True), None)
        if not (summary and summary.explanation):
            raise HTTPException(404, "There is no such study in this answer.")
        return HTMLResponse(_render("why.html", summary=summary))

    return router
