"""What the two live services have in common."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from bottomline.records import Record
from bottomline.search.terms import Term


class Hits(NamedTuple):
    found: int
    records: list[Record]
    translation: str | None = None


class Service(Protocol):
    def query(self, terms: Sequence[Term], purpose: str | None) -> str:
        """Write a query. `purpose` is Therapy, Diagnosis, Etiology or Prognosis, and narrows it to fitting designs."""

    def count(self, query: str, since: int | None) -> int: ...

    def search(self, query: str, limit: int, since: int | None) -> Hits: ...

    def fetch(self, pmids: Sequence[str]) -> list[Record]:
        """Return the records that exist, in any order."""


def in_order(pmids: Sequence[str], records: Sequence[Record], service: str) -> list[Record]:
    """One record for each PMID asked for, with a stand-in for any that did not come."""
    found = {record.pmid: record for record in records}
    return [
        found.get(pmid) or Record(pmid=pmid, problem=f"{service} returned no record for PMID {pmid}") for pmid in pmids
    ]


def phrases(term: Term) -> list[str]:
    """The words as typed, and a few synonyms for a condition or a treatment."""
    return list(dict.fromkeys([term.words, *term.names[: 4 if term.is_clinical else 1]]))
