"""The HTTP API, version 1. Handlers are plain functions, so each runs on a thread and stalls no other."""

import io
from typing import Annotated, Any, Literal

from fastapi import APIRouter, File, HTTPException, Response, UploadFile
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from bottomline import __version__, api, limits
from bottomline.errors import InputError
from bottomline.readers.sources import NO_ABSTRACTS, only_records, read_changes
from bottomline.records import Record
from bottomline.reports.formats import FORMATS
from bottomline.reports.report import Report
from bottomline.results import Brief, Summary
from bottomline.search.finding import Finder
from bottomline.synthesis.brief import compose
from bottomline.web.problems import TOO_MANY_RECORDS, Problem
from bottomline.web.requests import AskRequest, SummariseRequest


class Upload(BaseModel):
    records: list[Record]
    warnings: list[str]


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    sources: list[str]


def report_response(report: Report, format: str) -> Response:
    written, chosen = io.BytesIO(), FORMATS[format]
    chosen.write(report, written)
    saved_as = (
        {} if format == "json" else {"Content-Disposition": f'attachment; filename="bottomline{chosen.suffixes[0]}"'}
    )
    return Response(written.getvalue(), headers=saved_as, media_type=chosen.media_type)


def _returns(model: Any) -> dict[int | str, dict[str, Any]]:
    return {200: {"model": model, "content": {format.media_type: {} for format in FORMATS.values()}}}


def create_router(finder: Finder) -> APIRouter:
    errors: dict[int | str, dict[str, Any]] = {
        status: {"model": Problem} for status in (400, 401, 403, 413, 422, 502, 503)
    }
    router = APIRouter(prefix="/v1", responses=errors)

    @router.post("/summarise", responses=_returns(list[Summary]))
    def summarise(body: SummariseRequest) -> Response:
        """The sentences of each abstract that answer the question: one summary for every record, in order."""
        summaries = api.summarise(body.question, body.records, body.n, body.method, explain=body.explain)
        return report_response(Report(body.question, summaries), body.format)

    @router.post("/ask", responses=_returns(Brief))
    def ask(body: AskRequest) -> Response:
        """A cited bottom line, a verdict and an estimated grade across studies."""
        return report_response(Report.of(compose(body.prepare(finder))), body.format)

    @router.post("/upload", responses={200: {"model": Upload}})
    def upload(file: Annotated[UploadFile, File()]) -> Response:
        """Read an export into records, to pass to the other routes. Nothing is stored."""
        name, records, warnings, characters = (file.filename or "upload")[:200], list[Record](), [], 0
        try:
            for record in only_records(read_changes(file.file, name=name)):
                records.append(record)
                characters += len(record.abstract or "")
                if len(records) > limits.REQUEST_RECORDS or characters > limits.REQUEST_BYTES:
                    raise HTTPException(413, TOO_MANY_RECORDS)
        except InputError as error:
            if not records:
                raise
            warnings.append(str(error))
        if any(not record.problem for record in records) and not any(record.abstract for record in records):
            warnings.append(f"{name} {NO_ABSTRACTS}")
        warnings += [f"{record.problem}." for record in records if record.problem]
        return JSONResponse({"records": [record.to_dict() for record in records], "warnings": warnings})

    @router.get("/health")
    async def health() -> Health:
        """That the server is up, and which sources it can search."""
        return Health(status="ok", version=__version__, sources=finder.sources)

    return router
