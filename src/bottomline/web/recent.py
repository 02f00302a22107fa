"""The page's recent briefs, in memory only, so that unticking a study needs no new reading."""

import secrets
import threading

from fastapi import HTTPException

from bottomline import limits
from bottomline.synthesis.brief import Prepared

_MOST_BRIEFS = 30


class Recent:
    def __init__(self) -> None:
        self._kept: dict[str, Prepared] = {}
        self._lock = threading.Lock()

    def keep(self, prepared: Prepared) -> str:
        key = secrets.token_urlsafe(16)
        with self._lock:
            self._kept[key] = prepared
            while (
                len(self._kept) > _MOST_BRIEFS
                or sum(len(each.appraised) for each in self._kept.values()) > limits.REQUEST_RECORDS
            ):
                del self._kept[next(iter(self._kept))]
        return key

    def get(self, key: str) -> Prepared:
        with self._lock:
            if key not in self._kept:
                raise HTTPException(410, "The server no longer holds this answer. Ask the question again.")
            self._kept[key] = self._kept.pop(key)  # the least recently used goes first
            return self._kept[key]
