"""BibTeX."""

import logging
import re
from typing import Any

from bottomline.readers.entries import CUT_SHORT, Entries, Entry, Text, truncated, with_notes
from bottomline.text.markup import superscript

_MATHS_OR_MONEY = re.compile(r"\\.|\$(?!\d[\d,.]*[ ;)]+[a-z(])[^$]{1,80}(?<! )\$(?!\d)|\$")


def matches(head: str) -> bool:
    return bool(re.search(r"^[ \t]*@[A-Za-z]+[ \t]*[{(][^\n,]{0,300},", head, re.M))


def read(text: Text) -> Entries:
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string

    for library in ("bibtexparser", "pylatexenc"):
        logging.getLogger(library).setLevel(logging.CRITICAL)  # broken entries are reported as records
    blocks = parse_string(text.whole()).blocks
    for block in blocks:
        line, entry = (block.start_line or 0) + 1, block
        # Databases repeat keys and fields freely, which spoils nothing that is read here.
        while isinstance(entry, model.ParsingFailedBlock) and entry.ignore_error_block:
            entry = entry.ignore_error_block
        if isinstance(entry, model.Entry):
            values = {field.key.lower(): str(field.value) for field in reversed(entry.fields)}
            yield Entry(line, _fields(values if entry is block else {key: _unquoted(v) for key, v in values.items()}))
        elif isinstance(entry, model.ParsingFailedBlock):
            cut = block is blocks[-1] and (block.raw or "").count("{") > (block.raw or "").count("}")
            yield Entry(line, {}, CUT_SHORT if cut else "the entry's braces, quotes or commas do not match")
            if cut:
                raise truncated()


def _unquoted(value: str) -> str:
    return value[1:-1] if value[:1] + value[-1:] in ("{}", '""') else value


def _fields(values: dict[str, str]) -> dict[str, Any]:
    def first(*names: str) -> str:
        return next((values[name] for name in names if values.get(name)), "")

    fields = {
        "title": _from_latex(first("title")),
        "abstract": _from_latex(first("abstract", "abstractnote")),
        "pmid": first("pmid", "pubmed_id", "pubmed-id")
        or (first("eprint") if "pubmed" in first("eprinttype") else None),
        "doi": first("doi").replace("\\", "").strip("{}"),
        "year": first("year", "date"),
        "journal": _from_latex(first("journal", "journaltitle", "booktitle")),
        "authors": [_from_latex(name) for name in re.split(r"\s+and\s+(?![^{]*\})", first("author"))],
        "publication_types": first("document_type", "type").strip("{}"),
    }
    return with_notes(fields, [first("note"), first("annote"), first("url")], [first("keywords").replace(",", ";")])


def _from_latex(value: str) -> str:
    value = re.sub(r"(?<=\w)~(?=\w)", " ", value)
    if "\\" not in value and "{" not in value:
        return value
    from pylatexenc.latex2text import LatexNodes2Text

    value = re.sub(r"(?<=\d)\^\{([-+\d]+)\}", lambda power: superscript(power[1]), value)
    value = re.sub(
        r"\\textsuperscript\{([^{}]*)\}|\$\^\{?([^{}$]*)\}?\$", lambda m: superscript(m[1] or m[2] or ""), value
    )
    for name, sign in (("textless", "<"), ("textgreater", ">"), ("textasciitilde", "∼")):
        value = re.sub(rf"\\{name}\b", sign, value)
    # Exports leave these bare, where LaTeX would drop the rest of the line or the sign itself.
    value = re.sub(r"(?<!\\)([%&])", r"\\\1", value)
    value = _MATHS_OR_MONEY.sub(lambda found: found[0] if len(found[0]) > 1 else r"\$", value)
    try:
        return str(LatexNodes2Text().latex_to_text(re.sub(r"(?<!\S)~(?=\d)", "∼", value)))
    except (RecursionError, IndexError, KeyError, ValueError, TypeError, AttributeError):
        return value  # not LaTeX after all, so it stays as typed
