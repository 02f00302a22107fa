"""A stand-in for PubMed and Europe PMC on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from support import made_up


class Replay:
    """Answers from `script`, a list of (status, body), and after that as a service that holds `pmids`."""

    def __init__(self):
        self.requests, self.script, self.pmids, self.count_for = [], [], ["101", "102"], lambda _: 25
        replay = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                posted = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                parts = urlsplit(self.path)
                request = {"method": self.command, "path": parts.path, **dict(parse_qsl(posted or parts.query))}
                replay.requests.append(request)
                status, body = replay.script.pop(0) if replay.script else (200, replay.answer(request))
                self.send_response(status)
                self.end_headers()
                self.wfile.write(body.encode() if isinstance(body, str) else body)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}"

    def answer(self, request):
        if request["path"] == "/esearch.fcgi":
            count = self.count_for(request["term"])
            ids = self.pmids[: min(count, int(request["retmax"]))]
            return json.dumps({"esearchresult": {"count": str(count), "idlist": ids, "querytranslation": "as read"}})
        if request["path"] == "/efetch.fcgi":
            held = [pmid for pmid in reversed(request["id"].split(",")) if pmid in self.pmids]
            return made_up.pubmed_set(
                *(
                    made_up.pubmed_article(pmid, [("CONTEXT", f"This is made-up trial {pmid}."), *made_up.SECTIONS])
                    for pmid in held
                )
            )
        return json.dumps({"hitCount": 25, "resultList": {"result": list(map(made_up.europe_pmc_result, self.pmids))}})

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
