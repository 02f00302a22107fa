"""The bodies of requests."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from bottomline import limits
from bottomline.errors import UsageError
from bottomline.reports.formats import FORMATS
from bottomline.results import Origin
from bottomline.search.finding import Finder, SourceName
from bottomline.selection.methods import METHODS
from bottomline.synthesis.brief import Prepared, prepare

Records = Annotated[
    list[dict[str, Any] | str],
    Field(max_length=limits.REQUEST_RECORDS, description="Abstracts as text, or objects with a Record's fields."),
]
FormatName = Annotated[str, Field(pattern=f"^({'|'.join(FORMATS)})$", json_schema_extra={"enum": list(FORMATS)})]
_MOST_FROM_A_SEARCH = 1000


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class SummariseRequest(Body):
    question: str = Field(examples=["Does zinc shorten colds?"])
    records: Records
    n: int = Field(3, ge=1, le=limits.ABSTRACT_SENTENCES)
    method: str = Field("bottomline", json_schema_extra={"enum": list(METHODS)})
    explain: bool = False
    format: FormatName = "json"


class AskRequest(Body):
    """Give `records`, or name a `source` to search."""

    question: str = Field(examples=["Does zinc shorten colds?"])
    records: Records | None = None
    source: SourceName | None = None
    query: str | None = Field(
        None, max_length=limits.FIELD_CHARACTERS, description="Replaces the query written from the question."
    )
    pmids: list[str] = Field([], max_length=_MOST_FROM_A_SEARCH)
    since: int | None = Field(None, ge=1700, le=2999)
    limit: int = Field(limits.DEFAULT_SEARCH_RECORDS, ge=1, le=_MOST_FROM_A_SEARCH)
    format: FormatName = "json"

    def prepare(self, finder: Finder) -> Prepared:
        if (self.records is None) == (self.source is None):
            raise UsageError("Give either records or a source to search.")
        if self.source:
            return prepare(
                self.question, *finder.find(self.question, self.source, self.limit, self.since, self.query, self.pmids)
            )
        if self.query or self.pmids or self.since:
            raise UsageError("query, pmids and since shape a search, so they cannot go with records.")
        return prepare(self.question, self.records or [], Origin("records"))


class View(Body):
    """How the page shows a brief."""

    unticked: set[str] = set()
    sort: Literal["strength", "year", "size"] = "strength"
    design: str = ""
    since: int | None = None
    shown: int = Field(30, ge=1)
