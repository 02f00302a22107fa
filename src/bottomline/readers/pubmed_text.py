"""PubMed's "Abstract (text)": paragraphs in a fixed order, down to a line with the PMID."""

import re
from typing import Any

from bottomline import limits
from bottomline.errors import InputError
from bottomline.readers.entries import CUT_SHORT, TOO_LARGE, Entries, Entry, Text, truncated

_CITATION = re.compile(r"(?:\d+[.:] )?(\S.{1,250}?)\.? ((?:19|20)\d\d)(?=[ ;:.-])")
_NUMBERED = re.compile(r"\d+[.:] \S")
_PMID = re.compile(r"PMID: (\d+)")
_APART = re.compile(
    r"Author information:|Collaborators:|Contributors:|\[Article in|(?:DOI|PMCID|PMID): |Conflict of interest|"
    r"Publisher: |"
    r"(?:Comment|Erratum|Update|Retraction|Republished|Corrected and republished|Expression of concern|"
    r"Summary for patients|"
    r"Original report|Retracted and republished|Dataset \w+|Reprint) (?:in|on|for|of|from)(?:\n|$)|RETRACTED ARTICLE|"
    r"Plain Language Summary:|Copyright|©|In: "
)
_AUTHORS = re.compile(
    r"[^.;:]{2,60} [A-Z]{1,4}(?: Jr| \drd| \dnd)?(?:\(\d+\))*[,.;]|.{3,200}(?:Group|Force|Committee|authors listed)\W*$"
)


def matches(head: str) -> bool:
    opening = re.sub(r"^RETRACTED ARTICLE\s*", "", head.lstrip())
    return bool(_CITATION.match(opening[:400].replace("\n", " ")) and re.search(r"^PMID: \d+ *(?:\[.*)?$", head, re.M))


def read(text: Text) -> Entries:
    lines: list[str] = []
    start, size, between = 0, 0, False
    for number, raw in enumerate(text.lines(), 1):
        line = raw.strip()
        # A statement of interests may follow the PMID; it belongs to no record.
        between = (
            line.startswith("Conflict of interest") or (between and not _NUMBERED.match(line)) if not lines else False
        )
        if between or not (lines or line):
            continue
        start, size = (start, size + len(raw)) if lines else (number, 0)
        if size > limits.RECORD_BYTES:
            raise InputError(f"line {start}: {TOO_LARGE}")
        lines.append(line)
        if _PMID.match(line):
            yield Entry(start, _fields(lines))
            lines = []
    if lines and _NUMBERED.match(lines[0]):
        yield Entry(start, {"title": _fields(lines)["title"]}, CUT_SHORT)
        raise truncated()


def _fields(lines: list[str]) -> dict[str, Any]:
    whole = "\n".join(lines)
    paragraphs = [
        part
        for part in re.split(r"\n\n+", re.sub(r"^(\d+\. )?RETRACTED ARTICLE\n+", "", whole))
        if not _APART.match(part)
    ]
    source, title, *rest = [*paragraphs, "", ""]
    citation = _CITATION.match(source.replace("\n", " "))
    authors = rest.pop(0).replace("\n", " ") if rest and _AUTHORS.match(rest[0].replace("\n", " ")) else ""
    pmid, doi = _PMID.match(lines[-1]), re.search(r"^DOI: (\S+)", whole, re.M)
    return {
        "pmid": pmid and pmid[1],
        "doi": doi and doi[1],
        "title": title,
        "journal": citation and citation[1],
        "year": citation and citation[2],
        "authors": re.split("[,;] ", re.sub(r"\(\d+\)|\[No authors listed\]", "", authors).rstrip(".")),
        "abstract": "\n".join(rest),
        "retracted": bool(re.search(r"^(?:Retraction in|(?:\d+\. )?RETRACTED ARTICLE)$", whole, re.M)),
    }
