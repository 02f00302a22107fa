import http.client
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from support import made_up
from support.commands import serving
from support.made_up import ABSTRACT, QUESTION

import bottomline
from bottomline import limits

TOKEN = "a-made-up-token-1234"


@pytest.fixture(scope="module")
def client():
    with serving("--offline") as address, httpx.Client(base_url=address, timeout=120) as client:
        yield client


def test_its_json_is_the_librarys(client):
    body = {"question": QUESTION, "records": [ABSTRACT, {"title": "No abstract"}]}
    assert client.post("/v1/summarise", json=body).json() == [each.to_dict() for each in bottomline.summarise(**body)]
    assert client.post("/v1/ask", json=body).json() == bottomline.ask(**body).to_dict()
    assert client.post("/v1/ask", json=body | {"format": "ris"}).text.startswith("TY  - JOUR")


def test_upload(client):
    reply = client.post("/v1/upload", files={"file": ("cut.ris", made_up.exports()["ris"][:-60])}).json()
    assert [record["abstract"] for record in reply["records"]] == [ABSTRACT, None]
    assert "truncated" in reply["warnings"][0]


@pytest.mark.parametrize(
    ("method", "path", "options", "status"),
    [
        ("POST", "/v1/ask", {"json": {"question": "", "records": []}}, 422),
        ("POST", "/v1/ask", {"json": {"question": "Why?"}}, 422),
        ("POST", "/v1/ask", {"json": {"question": "Why?", "source": "pubmed"}}, 422),
        ("POST", "/v1/ask", {"json": {"question": "Why?", "source": "library", "library": "a/path"}}, 422),
        ("POST", "/v1/summarise", {"json": {"question": "Why?", "records": [], "model": "a/path"}}, 422),
        ("POST", "/v1/summarise", {"content": b"{"}, 422),
        ("POST", "/v1/summarise", {"json": {"question": "Why?", "records": ["x"] * (limits.REQUEST_RECORDS + 1)}}, 413),
        ("POST", "/v1/upload", {"files": {"file": ("a.pdf", b"%PDF-1.7")}}, 422),
        ("POST", "/page/briefs/gone/view", {"json": {}}, 410),
        ("GET", "/v1/ask", {}, 405),
        ("GET", "/nope", {}, 404),
        ("GET", "/v1/health", {"headers": {"Host": "rebound.example"}}, 403),
        ("POST", "/v1/ask", {"headers": {"Origin": "http://other.example"}}, 403),
        ("POST", "/v1/ask", {"headers": {"Origin": "null"}}, 403),
    ],
)
def test_errors_have_one_shape(client, method, path, options, status):
    reply = client.request(method, path, **options)
    assert (reply.status_code, list(reply.json()), list(reply.json()["error"])) == (
        status,
        ["error"],
        ["code", "message"],
    )
    assert reply.headers["Content-Security-Policy"].startswith("default-src 'none'")


def test_a_large_body_is_refused_before_it_is_sent(client):
    connection = http.client.HTTPConnection(client.base_url.host, client.base_url.port)
    connection.request("POST", "/v1/ask", headers={"Content-Length": str(limits.REQUEST_BYTES + 1)})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_large_body_of_unstated_length(client):
    assert client.post("/v1/ask", content=(b" " * 1_000_000 for _ in range(65))).status_code == 413


def test_a_path_in_a_request_is_only_text(client):
    assert (
        client.post("/v1/summarise", json={"question": "Why?", "records": [__file__]}).json()[0]["abstract"] == __file__
    )


def test_a_token():
    with serving(BOTTOMLINE_TOKEN=TOKEN) as address, httpx.Client(base_url=address) as client:
        assert client.get("/v1/health").status_code == client.get("/?token=wrong").status_code == 401
        assert (
            client.get("/v1/health", headers={"Authorization": f"Bearer {TOKEN}", "Host": "clinic.example"}).status_code
            == 200
        )
        assert client.get(f"/?token={TOKEN}", follow_redirects=True).status_code == 200
        assert (
            client.post("/v1/ask", json={"question": QUESTION, "source": "pubmed"}).json()["error"]["code"]
            == "search_failed"
        )


def test_a_waiting_request_stalls_no_other_and_no_question_is_logged(replay, capfd):
    arrived, released, answer = threading.Event(), threading.Event(), replay.answer
    replay.answer = lambda request: (arrived.set(), released.wait(60), answer(request))[-1]
    with serving() as address, ThreadPoolExecutor() as pool:
        slow = pool.submit(httpx.post, f"{address}/v1/ask", json={"question": QUESTION, "source": "pubmed"}, timeout=90)
        assert arrived.wait(60)
        assert (
            httpx.post(f"{address}/v1/ask", json={"question": QUESTION, "records": [ABSTRACT]}, timeout=30).status_code
            == 200
        )
        assert not slow.done()
        released.set()
        assert slow.result().json()["search"]["included"] == 2
    assert "zinc" not in "".join(capfd.readouterr())


def test_a_port_in_use():
    from support.commands import run

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --port" in run("serve", "--port", taken.getsockname()[1]).stderr


def test_schemathesis_finds_no_fault(client, tmp_path):
    pytest.importorskip("schemathesis", reason="needs the dev extra")
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    options = ["--checks", checks, "--max-examples", "40", "--seed", "1"]
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
    done = subprocess.run(
        [*command, str(client.base_url.join("/v1/openapi.json")), *options],
        capture_output=True,
        encoding="utf-8",
        cwd=tmp_path,
    )
    assert done.returncode == 0, done.stdout
    assert "Tested: 4" in done.stdout
