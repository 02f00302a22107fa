"""Cut a stream of XML into records and parse each alone.

One malformed record then costs only itself, and no parser ever sees a DTD or an entity declaration.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from lxml import etree

from bottomline import limits
from bottomline.errors import InputError
from bottomline.readers.entries import CUT_SHORT, TOO_LARGE, Deletion, Entries, Entry, Text, truncated
from bottomline.text.markup import superscript

Element: TypeAlias = Any
_WRAPPER = '<x xmlns:mml="http://www.w3.org/1998/Math/MathML" xmlns:xlink="http://www.w3.org/1999/xlink">{}</x>'
_IDENTIFIER = re.compile(r"<pmid[^<>]*>\s*(\d+)", re.I)


def read_records(
    text: Text, names: str, container: str, convert: Callable[[Element], dict[str, Any] | Deletion]
) -> Entries:
    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True, remove_pis=True
    )
    for line, source, problem in _cut(text, names, container):
        if not problem:
            try:
                found = convert(etree.fromstring(_WRAPPER.format(source), parser)[0])
            except etree.XMLSyntaxError as error:
                problem = f"malformed XML on line {line + (error.lineno or 1) - 1}: {error.msg.split(', line ')[0]}"
            else:
                yield found if isinstance(found, Deletion) else Entry(line, found)
                continue
        pmid = _IDENTIFIER.search(source)
        yield Entry(line, {"pmid": pmid and pmid[1]}, problem)


def _cut(text: Text, names: str, container: str) -> Iterator[tuple[int, str, str | None]]:
    tag = re.compile(rf"<(/?)(?:({names})|{container})(?:\s[^<>]{{0,2000}})?(?<!/)>", re.I)
    buffer, line, scanned, unclosed = "", 1, 0, False
    start: int | None = None
    while chunk := text.stream.read(1 << 18):
        buffer, counted = buffer + chunk, 0
        for match in tag.finditer(buffer, scanned):
            closing, is_record, scanned = match[1], match[2], match.end()
            if start is not None:
                line, counted = line + buffer.count("\n", counted, start), start
                whole = closing and is_record
                yield line, buffer[start:scanned], None if whole else "the record's closing tag is missing"
            start = match.start() if is_record and not closing else None
            unclosed = unclosed if is_record else not closing
        scanned = max(scanned, len(buffer) - 2100)
        keep = scanned if start is None else start
        line += buffer.count("\n", counted, keep)
        buffer, scanned, start = buffer[keep:], scanned - keep, None if start is None else 0
        if len(buffer) > limits.RECORD_BYTES:
            raise InputError(f"line {line}: {TOO_LARGE}")
    if start is not None:
        yield line, buffer, CUT_SHORT
    if start is not None or unclosed:
        raise truncated()


def text_of(element: Element | None) -> str:
    """An element's text with that of its children; what is raised stays raised."""
    if element is None:
        return ""
    if not len(element):
        return str(element.text or "").strip()
    return _inner(element).strip()


def _inner(element: Element) -> str:
    name = etree.QName(element).localname.lower()
    if name in ("annotation", "annotation-xml"):
        return ""
    if "MathML" in element.tag:
        parts = [(element.text or "").strip(), *map(_inner, element)]
        if name in ("msup", "msubsup") and len(parts) > 2:
            parts[-1] = superscript(parts[-1])
        return "({})/({})".format(*parts[1:]) if name == "mfrac" and len(parts) == 3 else "".join(parts)
    inner = (element.text or "") + "".join(_inner(child) + (child.tail or "") for child in element)
    return superscript(inner) if name == "sup" or "superscript" in element.get("face", "") else inner
