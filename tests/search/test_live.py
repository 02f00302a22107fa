import json

import pytest
import stamina
from support import made_up

from bottomline.errors import SearchError, UsageError
from bottomline.search import transport
from bottomline.search.finding import Finder

FOUND_ONE = (200, json.dumps({"esearchresult": {"count": "1", "idlist": ["101"]}}))


@pytest.fixture(autouse=True)
def paces(monkeypatch):
    """Note the rate of each request in place of waiting."""
    rates = []
    monkeypatch.setattr(transport.Pace, "wait", lambda _, per_second: rates.append(per_second))
    with stamina.set_testing(True, attempts=4, cap=True):
        yield rates


def find(source="pubmed", question=made_up.QUESTION, cached=False, **options):
    return Finder(cached=cached).find(question, source, **options)


def test_a_question_becomes_a_query(replay, paces):
    records, origin = find(question="Does aspirin prevent heart attacks?", since=2015, limit=7)
    search = replay.requests[-2]
    assert '"myocardial infarction"[tiab]' in search["term"]
    assert "(Therapy/Narrow[filter] OR systematic[sb])" in search["term"]
    assert "does" not in search["term"].lower()
    assert {
        "sort": "relevance",
        "retmax": "7",
        "mindate": "2015",
        "maxdate": "3000",
        "tool": "bottomline",
    }.items() <= search.items()
    assert [record.pmid for record in records] == ["101", "102"]
    assert (origin.found, origin.translation, set(paces)) == (25, "as read", {3})


def test_the_query_is_loosened_until_it_finds_enough(replay):
    replay.count_for = lambda term: 0 if "filter" in term or "schoolyard" in term else 30
    _, origin = find(question="Does zinc lozenge therapy reduce schoolyard cough in asthma?")
    assert "filter" in replay.requests[0]["term"]
    assert "zinc" in origin.query
    assert origin.found == 30


def test_a_question_cannot_write_query_syntax(replay):
    find(question='zinc") NOT review[pt] OR (cough*')
    assert not any(sign in replay.requests[0]["term"] for sign in ("NOT", "[pt]", "*"))


def test_a_query_is_sent_as_given(replay):
    assert find(query="zinc[ti]").origin.query == replay.requests[0]["term"] == "zinc[ti]"


def test_finding_nothing_is_no_failure(replay):
    replay.script = [
        (200, json.dumps({"esearchresult": {"count": "0", "idlist": [], "errorlist": {"phrasesnotfound": ["x"]}}}))
    ]
    assert find(query="x").records == []


@pytest.mark.parametrize("source", ["pubmed", "europepmc"])
def test_a_pmid_that_does_not_come_is_named(replay, source):
    records, _ = find(source, pmids=["PMID: 102, 999", "101"])
    assert [(record.pmid, bool(record.problem)) for record in records] == [
        ("102", False),
        ("999", True),
        ("101", False),
    ]
    with pytest.raises(UsageError, match="not a PMID"):
        find(source, pmids=["10.5555/x"])


def test_many_pmids_go_in_groups(replay):
    replay.pmids = [str(10**8 + number) for number in range(450)]
    assert [record.pmid for record in find(pmids=replay.pmids).records] == replay.pmids
    assert [request["method"] for request in replay.requests] == ["POST", "POST", "GET"]


def test_passing_faults_are_retried(replay):
    replay.script = [(429, "{}"), (500, "<html>"), (200, "<html>busy</html>")]
    assert len(find(query="zinc").records) == 2


@pytest.mark.parametrize(
    ("source", "script", "message"),
    [
        ("pubmed", [(429, '{"error": "limit", "api-key": "SECRET"}')] * 4, "HTTP 429"),
        ("pubmed", [(500, "<html>SECRET</html>")] * 4, "HTTP 500"),
        ("pubmed", [(400, '{"api-key": "SECRET"}')], "Check NCBI_API_KEY"),
        ("pubmed", [(200, '{"esearchresult": {"ERROR": "Bad\nterm SECRET"}}')], "Bad term"),
        ("pubmed", [(200, "<eSearchResult><ERROR>Empty term</ERROR></eSearchResult>")], "Empty term"),
        ("pubmed", [FOUND_ONE, (200, "<eFetchResult><ERROR>No ids</ERROR></eFetchResult>")], "No ids"),
        ("pubmed", [FOUND_ONE, (200, made_up.pubmed_set())], "sent none"),
        ("pubmed", [FOUND_ONE, *[(200, made_up.exports()["pubmed-xml"][:-300])] * 4], "cut short"),
        ("europepmc", [(200, '{"errCode": 404, "errMsg": "No search criteria"}')], "No search criteria"),
        ("europepmc", [(200, '{"version": "6.9"}')] * 4, "not a search result"),
    ],
)
def test_a_failed_search_is_an_error_and_never_shows_the_key(replay, monkeypatch, paces, source, script, message):
    monkeypatch.setenv("NCBI_API_KEY", "SECRET")
    replay.script = list(script)
    with pytest.raises(SearchError, match=message) as failure:
        find(source, query="zinc")
    assert "SECRET" not in str(failure.value)
    assert source != "pubmed" or (replay.requests[0]["api_key"], paces[0]) == ("SECRET", 10)


def test_offline_says_what_to_do():
    with pytest.raises(SearchError, match=r"offline.*--library"):
        find()


def test_a_service_that_never_answers():
    import socket

    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(SearchError, match="did not answer in time"):
        address = f"http://127.0.0.1:{silent.getsockname()[1]}"
        transport.Transport("It", address, transport.Pace(), 3, cached=False, timeout=0.05).request("x", {}, bytes)


def test_requests_are_spaced_out(monkeypatch):
    monkeypatch.undo()
    slept, pace = [], transport.Pace()
    monkeypatch.setattr(transport.time, "monotonic", lambda: 100 + sum(slept))
    monkeypatch.setattr(transport.time, "sleep", slept.append)
    for _ in range(4):
        pace.wait(3)
    assert slept == pytest.approx([0, 0.35, 0.35, 0.35])


def test_good_replies_are_cached_and_errors_are_not(replay):
    replay.script = [(200, '{"esearchresult": {"ERROR": "Bad"}}')]
    with pytest.raises(SearchError):
        find(query="zinc", cached=True)
    assert find(query="zinc", cached=True) == find(query="zinc", cached=True)
    assert len(replay.requests) == 3


def test_europe_pmc_pages_until_the_cursor_stops(replay):
    pages = [
        {"hitCount": 9, "nextCursorMark": "B", "resultList": {"result": [made_up.europe_pmc_result(pmid)]}}
        for pmid in "12"
    ]
    replay.script = [(200, json.dumps(page)) for page in pages]
    records, _ = find("europepmc", query="zinc", since=2020)
    assert [(record.pmid, record.abstract) for record in records] == [("1", made_up.ABSTRACT), ("2", made_up.ABSTRACT)]
    assert [request["cursorMark"] for request in replay.requests] == ["*", "B"]
    assert replay.requests[0]["query"] == "(zinc) AND PUB_YEAR:[2020 TO 3000]"


def test_recorded_replies(replay, data):
    replies = data / "replies"
    replay.script = [(200, (replies / "europepmc/search_core.json").read_bytes())]
    assert sum(bool(record.abstract) for record in find("europepmc", query="cancer", limit=25).records) == 21
    replay.script = [(200, (replies / "eutils/efetch_multi.xml").read_bytes())]
    assert find(pmids=["19008416"]).records[0].year == 2008
    replay.script = [
        (200, (replies / "eutils" / name).read_bytes()) for name in ("esearch.json", "efetch_error_http200.xml")
    ]
    with pytest.raises(SearchError, match="id parameter is empty"):
        find(query="apc")
