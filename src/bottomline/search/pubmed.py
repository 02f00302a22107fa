"""PubMed, through NCBI's E-utilities."""

import io
import json
import os
import re
from collections.abc import Sequence
from typing import Any

from bottomline.errors import InputError, SearchError
from bottomline.readers.sources import only_records, read_changes
from bottomline.records import Record
from bottomline.search.service import Hits, in_order, phrases
from bottomline.search.terms import Term
from bottomline.search.transport import Pace, Transport, Unavailable

_ADDRESS = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
_PER_FETCH = 200
_PACE = Pace()


class PubMed:
    def __init__(self, cached: bool) -> None:
        key, email = os.environ.get("NCBI_API_KEY"), os.environ.get("NCBI_EMAIL")
        self._always = {
            name: value
            for name, value in {"db": "pubmed", "tool": "bottomline", "api_key": key, "email": email}.items()
            if value
        }
        self._transport = Transport(
            "PubMed", os.environ.get("BOTTOMLINE_PUBMED_URL", _ADDRESS), _PACE, 10 if key else 3, cached
        )

    def query(self, terms: Sequence[Term], purpose: str | None) -> str:
        # An untagged first phrase lets PubMed map it to MeSH, plurals and spellings by itself.
        groups = [
            [f"({typed})" if " " in typed and others else typed, *(f'"{name}"[tiab]' for name in others)]
            for typed, *others in map(phrases, terms)
        ]
        topic = " AND ".join(f"({' OR '.join(group)})" for group in groups)
        return f"{topic} AND ({purpose}/Narrow[filter] OR systematic[sb]) AND hasabstract" if purpose else topic

    def count(self, query: str, since: int | None) -> int:
        return int(self._esearch(query, 0, since)["count"])

    def search(self, query: str, limit: int, since: int | None) -> Hits:
        result = self._esearch(query, limit, since)
        pmids = list(map(str, result["idlist"][:limit]))
        records = self.fetch(pmids)
        if int(result["count"]) and not records:
            raise SearchError("PubMed found records but sent none of them. Try again later.")
        return Hits(int(result["count"]), in_order(pmids, records, "PubMed"), result.get("querytranslation") or None)

    def fetch(self, pmids: Sequence[str]) -> list[Record]:
        groups = (",".join(pmids[start : start + _PER_FETCH]) for start in range(0, len(pmids), _PER_FETCH))
        requests = ({**self._always, "id": ids, "retmode": "xml"} for ids in groups)
        return [
            record for request in requests for record in self._transport.request("efetch.fcgi", request, self._records)
        ]

    def _esearch(self, query: str, limit: int, since: int | None) -> dict[str, Any]:
        dates = {"datetype": "pdat", "mindate": str(since), "maxdate": "3000"} if since else {}
        request = {**self._always, "term": query, "retmax": str(limit), "retmode": "json", "sort": "relevance", **dates}
        return self._transport.request("esearch.fcgi", request, self._result)

    def _refusal(self, message: str) -> Exception:
        for secret in filter(None, (self._always.get("api_key"), self._always.get("email"))):
            message = message.replace(secret, "…")
        message = " ".join(message.split())[:200].rstrip(".")
        if re.search("backend|temporar|timeout|unavailable", message, re.I):
            return Unavailable(f"it reported “{message}”")
        return SearchError(f"PubMed refused the request: “{message}”. Check the query or the PMIDs.")

    def _check_xml_error(self, body: bytes) -> None:
        if error := re.search(rb"<ERROR>([^<]*)", body[:5000]):
            raise self._refusal(error[1].decode(errors="replace"))

    def _result(self, body: bytes) -> dict[str, Any]:
        self._check_xml_error(body)
        try:
            result: dict[str, Any] = json.loads(body, strict=False)["esearchresult"]  # its errors hold raw line breaks
            if "ERROR" in result:
                raise self._refusal(str(result["ERROR"]))
            return result | {"count": int(result["count"]), "idlist": list(result.get("idlist", ()))}
        except (ValueError, KeyError, TypeError):
            raise Unavailable("its reply was not a search result") from None

    def _records(self, body: bytes) -> list[Record]:
        self._check_xml_error(body)
        if b"<PubmedArticleSet" not in body[:5000]:
            raise Unavailable("its reply was not a set of records")
        try:
            return list(only_records(read_changes(io.BytesIO(body), name="PubMed's reply")))
        except InputError:
            raise Unavailable("its reply was cut short") from None
