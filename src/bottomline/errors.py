"""Errors whose messages name the cause and the fix."""

import importlib.util


class BottomlineError(Exception):
    """The base of every error that bottomline raises on purpose."""


class UsageError(BottomlineError, ValueError):
    """An argument is wrong: an empty question, an unknown method."""


class InputError(BottomlineError, ValueError):
    """A file or a record cannot be read."""


class ModelError(BottomlineError):
    """A model is missing, damaged or from a newer release."""


class LibraryError(BottomlineError):
    """A local library cannot be opened or changed."""


class SearchError(BottomlineError):
    """A live search failed. It says nothing about whether evidence exists."""


def require_extra(extra: str, *modules: str) -> None:
    if missing := [name for name in modules if importlib.util.find_spec(name) is None]:
        raise BottomlineError(
            f"This needs the '{extra}' extra ({', '.join(missing)} not installed). "
            f'In a checkout of bottomline, run: pip install ".[{extra}]"'
        )
