"""Find the records for a question, in a library or at a live service."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bottomline import limits
from bottomline.annotation.questions import Question, annotate_question, checked_question
from bottomline.errors import UsageError
from bottomline.records import Record
from bottomline.results import Origin
from bottomline.search.europe_pmc import EuropePMC
from bottomline.search.library import Library
from bottomline.search.pubmed import PubMed
from bottomline.search.service import Service, in_order
from bottomline.search.terms import Term, question_terms

SourceName = Literal["pubmed", "europepmc", "library"]
_SERVICES: dict[str, tuple[str, Callable[[bool], Service]]] = {
    "pubmed": ("PubMed", PubMed),
    "europepmc": ("Europe PMC", EuropePMC),
}
_PURPOSES = {
    "Treatment and Prevention": "Therapy",
    "Diagnosis": "Diagnosis",
    "Test": "Diagnosis",
    "Prognosis": "Prognosis",
    "Etiology": "Etiology",
}
_ENOUGH, _MOST_TERMS = 10, 5


class Found(NamedTuple):
    records: list[Record]
    origin: Origin


def parse_pmids(texts: Sequence[str]) -> list[str]:
    words = re.findall(r"[^\s,;]+", re.sub(r"(?i)pmids?:?", " ", " ".join(texts)))
    if wrong := [word for word in words if not re.fullmatch(r"0*[1-9][0-9]{0,8}", word)]:
        raise UsageError(f"{wrong[0][:40]!r} is not a PMID. Give numbers, parted by commas or spaces.")
    if not 0 < len(words) <= limits.SEARCH_RECORDS:
        raise UsageError(f"Give between 1 and {limits.SEARCH_RECORDS:,} PMIDs.")
    return list(dict.fromkeys(word.lstrip("0") for word in words))


def loosening(question: Question) -> Iterator[tuple[list[Term], str | None]]:
    """Ever looser searches: without minor words, then without the filter, then without the least telling terms."""
    terms = [term for term in question_terms(question) if not term.only_judges]
    if not terms:
        raise UsageError("The question names nothing to search for. Name a condition, a treatment or a test.")
    ranked = sorted(terms, key=lambda term: -term.importance)[:_MOST_TERMS]
    purpose = next((purpose for kind, purpose in _PURPOSES.items() if kind in question.types), None)
    core = min(max(sum(term.is_clinical for term in ranked), 2), len(ranked))
    steps = [(len(ranked), purpose), (core, purpose), *((size, None) for size in range(core, min(core, 2) - 1, -1))]
    for size, own_purpose in dict.fromkeys(steps):
        yield [term for term in terms if term in ranked[:size]], own_purpose


@dataclass(frozen=True)
class Finder:
    """The sources that a command or a server may use."""

    library: Library | None = None
    semantic: bool = False
    cached: bool = False
    offline: bool = False

    @property
    def sources(self) -> list[str]:
        return [*(["library"] if self.library is not None else []), *([] if self.offline else _SERVICES)]

    def find(
        self,
        question: str,
        source: str,
        limit: int = limits.DEFAULT_SEARCH_RECORDS,
        since: int | None = None,
        query: str | None = None,
        pmids: Sequence[str] = (),
    ) -> Found:
        question = checked_question(question)
        if source not in self.sources:
            raise UsageError(
                f"The source {source!r} is not available. Choose from: "
                f"{', '.join(self.sources) or 'none; give records'}."
            )
        if query is not None and not query.strip():
            raise UsageError("The query is empty. Leave it out to have one written from the question.")
        if pmids and (query or since or source == "library"):
            raise UsageError("PMIDs are fetched from PubMed or Europe PMC as they are, with no query or year.")
        if source == "library" and self.library is not None:
            records = self.library.search(query or question, limit, since=since, semantic=self.semantic)
            return Found(records, Origin(source, query or question, is_search=True))
        name, kind = _SERVICES[source]
        service = kind(self.cached)
        if pmids:
            wanted = parse_pmids(pmids)
            return Found(in_order(wanted, service.fetch(wanted), name), Origin(source, f"PMIDs {', '.join(wanted)}"))
        query = query or _write_query(service, annotate_question(question), min(limit, _ENOUGH), since)
        hits = service.search(query, limit, since)
        return Found(
            hits.records,
            Origin(source, f"{query}, since {since}" if since else query, hits.translation, hits.found, is_search=True),
        )


def _write_query(service: Service, question: Question, enough: int, since: int | None) -> str:
    *stricter, loosest = (service.query(terms, purpose) for terms, purpose in loosening(question))
    return next((query for query in stricter if service.count(query, since) >= enough), loosest)
