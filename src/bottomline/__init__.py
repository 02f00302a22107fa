"""The sentences of medical abstracts that answer a clinical question, and a cited, graded bottom line."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bottomline.api import ask, read, summarise, summarize
    from bottomline.errors import BottomlineError
    from bottomline.records import Record
    from bottomline.results import Brief, Summary
    from bottomline.search.library import Library

__version__ = "1.0.0"
__all__ = ["BottomlineError", "Brief", "Library", "Record", "Summary", "ask", "read", "summarise", "summarize"]

_HOMES = {
    "BottomlineError": "errors",
    "Record": "records",
    "Brief": "results",
    "Summary": "results",
    "Library": "search.library",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import on first use, so that `bottomline --help` does not wait for numpy."""
        if name not in __all__:
            raise AttributeError(f"module 'bottomline' has no attribute {name!r}")
        return getattr(importlib.import_module(f"bottomline.{_HOMES.get(name, 'api')}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
