"""JSON Lines: one record a line."""

import json
import re

from bottomline.readers.entries import CUT_SHORT, Entries, Entry, Text, truncated
from bottomline.readers.json_objects import TOO_DEEP, entry_of


def matches(head: str) -> bool:
    """Objects on two lines, the second not indented or set off as in a JSON document."""
    return bool(re.match(r'\s*\{[ \t]*"[^\n]*[^\s,\[{]\s*\n(?:\s*\{|(?<=\}\n)[^\s\]},])', head))


def read(text: Text) -> Entries:
    for number, line in enumerate(text.lines(), 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line, strict=False)
        except RecursionError:
            yield Entry(number, {}, TOO_DEEP)
        except ValueError as error:
            if not line.endswith("\n") and not line.rstrip().endswith("}"):
                yield Entry(number, {}, CUT_SHORT)
                raise truncated() from error
            yield Entry(number, {}, f"not valid JSON: {getattr(error, 'msg', error)}")
        else:
            yield entry_of(number, value, text.columns)
