"""Every error has one shape: {"error": {"code": ..., "message": ...}}."""

from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from bottomline import limits
from bottomline.errors import BottomlineError, InputError, SearchError, UsageError

TOO_MANY_RECORDS = f"A request may hold {limits.REQUEST_RECORDS:,} records. Send fewer, or use `bottomline batch`."
_STATUSES = {UsageError: 422, InputError: 422, SearchError: 502}
_CODES = {413: "too_large", 422: "invalid_request", 502: "search_failed"}  # Python's own names vary by version


class Detail(BaseModel):
    code: str
    message: str


class Problem(BaseModel):
    error: Detail


def problem(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    detail = Detail(
        code=_CODES.get(status) or HTTPStatus(status).name.lower(), message=message.encode(errors="replace").decode()
    )
    return Response(Problem(error=detail).model_dump_json(), status, headers, "application/json")


def handle(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, dict(error.headers or {}))
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        if first["type"] == "too_long" and first["loc"][-1] == "records":
            return problem(413, TOO_MANY_RECORDS)
        return problem(422, f"{'.'.join(str(part)[:40] for part in first['loc'])}: {first['msg']}.")
    if isinstance(error, BottomlineError):
        return problem(_STATUSES.get(type(error), 503), str(error))
    return problem(500, "The server failed on this request. Please report it as a bug.")
