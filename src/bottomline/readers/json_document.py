"""JSON: a list of records, one record, or an object that holds the list, as Europe PMC's replies do."""

import json
import re
from collections.abc import Mapping

from bottomline.errors import InputError
from bottomline.readers.entries import CUT_SHORT, Entries, Entry, Text, truncated
from bottomline.readers.json_objects import TOO_DEEP, entry_of

_LIST = re.compile(r'"(?:result|results|records|summaries|studies|articles|items|data|abstracts|papers)"\s*:\s*\[')
_OWN_TEXT = re.compile(r'"(?:abstract|abstractText|title)"\s*:', re.I)
_GAP = re.compile(r"[\s,\ufeff]*")
_DECODER = json.JSONDecoder(strict=False)


def matches(head: str) -> bool:
    return bool(re.match(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])', head))


def read(text: Text) -> Entries:
    source = text.whole().lstrip("\ufeff")
    start = len(source) - len(source.lstrip())
    if source.startswith("[", start):
        return _values(source, start + 1, text.columns, in_list=True)
    if (held := _LIST.search(source)) and not _OWN_TEXT.search(source, 0, held.start()):
        # A brief quotes titles only inside its lists; a record names its own before any list.
        return _values(source, held.end(), text.columns, in_list=True)
    if re.search(r'"(?:errMsg|error|ERROR|esearchresult)"\s*:', source) and not _OWN_TEXT.search(source):
        raise InputError("it is a service's error or list of ids, not records. Export the records themselves")
    return _values(source, start, text.columns, in_list=False)


def _values(source: str, position: int, chosen: Mapping[str, str], in_list: bool) -> Entries:
    """Decode value after value, so that a file that is cut short gives what it holds."""
    line, counted = 1, 0
    while (position := _GAP.match(source, position).end()) < len(source):  # type: ignore[union-attr]
        if in_list and source[position] == "]":
            return
        line, counted = line + source.count("\n", counted, position), position
        try:
            value, position = _DECODER.raw_decode(source, position)
        except RecursionError as error:
            raise InputError(f"line {line}: {TOO_DEEP}") from error
        except json.JSONDecodeError as error:
            if error.msg.startswith("Unterminated") or len(source.rstrip()) - error.pos < 6:
                yield Entry(line, {}, CUT_SHORT)
                raise truncated() from error
            raise InputError(f"line {error.lineno}: not valid JSON ({error.msg}), so the rest was not read") from error
        except ValueError as error:
            raise InputError(f"line {line}: not valid JSON ({error})") from error
        yield entry_of(line, value, chosen)
    if in_list:
        raise truncated()
