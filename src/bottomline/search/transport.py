"""Requests to a literature service: paced, retried, timed out and cached."""

import contextlib
import hashlib
import json
import os
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import httpx
import platformdirs
import stamina

from bottomline import __version__
from bottomline.errors import SearchError
from bottomline.files import replacing

T = TypeVar("T")
_ATTEMPTS, _CACHE_SECONDS, _LONGEST_ADDRESS, _LONGEST_WAIT = 4, 24 * 3600, 1800, 30
_SECRETS = ("api_key", "email")
_INSTEAD = "Try again later, or work offline: give exported files, or a local library with --library."


class Unavailable(Exception):
    """A failure that may pass. Its text never has the reply's body, which can echo a key or an address."""

    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class Pace:
    """Spaces out the requests of all threads."""

    def __init__(self) -> None:
        self._lock, self._next = threading.Lock(), 0.0

    def wait(self, per_second: float) -> None:
        with self._lock:
            time.sleep(max(0, self._next - time.monotonic()))
            self._next = time.monotonic() + 1.05 / per_second


def _worth_retrying(error: BaseException) -> bool | float:
    return isinstance(error, Unavailable) and (error.wait or True)


class Transport:
    def __init__(self, name: str, base: str, pace: Pace, per_second: float, cached: bool, timeout: float = 30) -> None:
        self.name, self._base, self._pace, self._per_second, self._timeout = (
            name,
            base.rstrip("/"),
            pace,
            per_second,
            timeout,
        )
        self._cache = (
            Path(os.environ.get("BOTTOMLINE_CACHE") or platformdirs.user_cache_dir("bottomline"), "replies")
            if cached
            else None
        )

    def request(self, path: str, parameters: Mapping[str, str], parse: Callable[[bytes], T]) -> T:
        """`parse` raises on an error that came under HTTP 200, so that such a reply is never kept."""
        public = {name: value for name, value in parameters.items() if name not in _SECRETS}
        key = hashlib.sha256(json.dumps([self._base, path, public]).encode()).hexdigest()
        with contextlib.suppress(OSError, Unavailable):
            if self._cache and time.time() - (self._cache / key).stat().st_mtime < _CACHE_SECONDS:
                return parse((self._cache / key).read_bytes())
        try:
            for attempt in stamina.retry_context(
                _worth_retrying, _ATTEMPTS, timeout=3 * self._timeout, wait_initial=0.4, wait_jitter=0.3
            ):
                with attempt:
                    body = self._send(path, parameters)
                    result = parse(body)
        except Unavailable as error:
            raise SearchError(f"The search of {self.name} failed: {error}. {_INSTEAD}") from None
        self._keep(key, body)
        return result

    def _send(self, path: str, parameters: Mapping[str, str]) -> bytes:
        self._pace.wait(self._per_second)
        is_long = sum(map(len, parameters.values())) > _LONGEST_ADDRESS and path.endswith(".fcgi")
        try:
            reply = httpx.request(
                "POST" if is_long else "GET",
                f"{self._base}/{path}",
                params=None if is_long else parameters,
                data=parameters if is_long else None,
                headers={"User-Agent": f"bottomline/{__version__}"},
                timeout=self._timeout,
            )
        except httpx.TimeoutException:
            raise Unavailable("it did not answer in time") from None
        except (httpx.HTTPError, httpx.InvalidURL):
            raise Unavailable("it cannot be reached, so this machine may be offline") from None
        if reply.status_code == 429:
            asked = reply.headers.get("Retry-After", "")
            raise Unavailable(
                "it is limiting the rate of requests (HTTP 429)",
                min(float(asked), _LONGEST_WAIT) if asked.isdecimal() else 0,
            )
        if reply.is_server_error:
            raise Unavailable(f"it has a fault of its own (HTTP {reply.status_code})")
        if not reply.is_success:
            hint = " Check NCBI_API_KEY." if "api_key" in parameters else ""
            raise SearchError(f"{self.name} refused the request (HTTP {reply.status_code}).{hint} {_INSTEAD}")
        return reply.content

    def _keep(self, key: str, body: bytes) -> None:
        if not self._cache:
            return
        with contextlib.suppress(OSError):  # a search must not fail for want of a cache
            self._cache.mkdir(parents=True, exist_ok=True, mode=0o700)
            for stale in (
                file for file in self._cache.iterdir() if time.time() - file.stat().st_mtime > _CACHE_SECONDS
            ):
                stale.unlink()
            with replacing(self._cache / key) as file:
                file.write(body)
