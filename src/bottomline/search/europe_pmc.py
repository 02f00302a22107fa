"""Europe PMC, through its REST search."""

import json
import os
from collections.abc import Sequence
from typing import Any

from bottomline.errors import SearchError
from bottomline.readers.json_objects import entry_of
from bottomline.records import Record, as_record
from bottomline.search.service import Hits, phrases
from bottomline.search.terms import Term
from bottomline.search.transport import Pace, Transport, Unavailable

_ADDRESS = "https://www.ebi.ac.uk/europepmc/webservices/rest/"
_PAGE, _PER_FETCH = 1000, 80
_PACE = Pace()
_REVIEWS = 'PUB_TYPE:"systematic review" OR PUB_TYPE:"meta-analysis"'
_FILTERS = {
    "Therapy": 'PUB_TYPE:"randomized controlled trial"',
    "Diagnosis": "TITLE_ABS:specificity",
    "Etiology": 'TITLE_ABS:cohort OR TITLE_ABS:"case control"',
    "Prognosis": "TITLE_ABS:cohort OR TITLE_ABS:prognosis",
}


class EuropePMC:
    def __init__(self, cached: bool) -> None:
        self._transport = Transport(
            "Europe PMC", os.environ.get("BOTTOMLINE_EUROPEPMC_URL", _ADDRESS), _PACE, 5, cached
        )

    def query(self, terms: Sequence[Term], purpose: str | None) -> str:
        # Without a field, Europe PMC matches anywhere in the full text.
        groups = (" OR ".join(f'TITLE_ABS:"{phrase}"' for phrase in phrases(term)) for term in terms)
        topic = " AND ".join(f"({group})" for group in groups)
        return f"{topic} AND ({_FILTERS[purpose]} OR {_REVIEWS})" if purpose else topic

    def count(self, query: str, since: int | None) -> int:
        return int(self._page(query, since, 1, "*")["hitCount"])

    def search(self, query: str, limit: int, since: int | None) -> Hits:
        records: list[Record] = []
        cursor = "*"
        while True:
            page = self._page(query, since, min(limit, _PAGE), cursor)
            results = page["resultList"]["result"]
            records += [as_record(entry_of(0, result, {}).fields) for result in results]
            cursor, previous = page.get("nextCursorMark") or cursor, cursor
            if len(records) >= min(limit, page["hitCount"]) or cursor == previous or not results:
                break
        if page["hitCount"] and not records:
            raise SearchError("Europe PMC found records but sent none of them. Try again later.")
        return Hits(page["hitCount"], records[:limit])

    def fetch(self, pmids: Sequence[str]) -> list[Record]:
        groups = (pmids[start : start + _PER_FETCH] for start in range(0, len(pmids), _PER_FETCH))
        queries = (f"SRC:MED AND ({' OR '.join(f'EXT_ID:{pmid}' for pmid in group)})" for group in groups)
        return [record for query in queries for record in self.search(query, _PER_FETCH, None).records]

    def _page(self, query: str, since: int | None, size: int, cursor: str) -> dict[str, Any]:
        dated = f"({query}) AND PUB_YEAR:[{since} TO 3000]" if since else query
        request = {"query": dated, "format": "json", "resultType": "core", "pageSize": str(size), "cursorMark": cursor}
        return self._transport.request("search", request, _parse)


def _parse(body: bytes) -> dict[str, Any]:
    try:
        page: dict[str, Any] = json.loads(body, strict=False)
        if "errCode" in page or "errMsg" in page:
            raise SearchError(
                f"Europe PMC refused the request: “{' '.join(str(page.get('errMsg')).split())[:200]}”. Check the query."
            )
        return page | {"hitCount": int(page["hitCount"]), "resultList": {"result": list(page["resultList"]["result"])}}
    except (ValueError, KeyError, TypeError):
        raise Unavailable("its reply was not a search result") from None
