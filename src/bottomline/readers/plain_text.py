"""Pasted text: one abstract, or several with blank or ruled lines between them."""

import re
from collections.abc import Iterator
from typing import Any

from bottomline import limits
from bottomline.readers.entries import Entries, Entry, Text
from bottomline.text.cleaning import clean_abstract
from bottomline.text.headings import is_heading, split_heading

_RULE = re.compile(r"[-=*_]{3,}")
_ABSTRACT_LINE = re.compile(r"^[ \t]*abstract:?[ \t]*$", re.I | re.M)
_PAGE_FOOT = re.compile(r"^(?:PubMed Disclaimer|Similar articles|Conflict of interest statement)[ \t]*$", re.M)
_CITATION_YEAR = re.compile(r"(?:^|\. )((?:19|20)\d\d)(?: [A-Z][a-z]{2}|;)", re.M)
_LONGEST_PAGE_HEAD = 3000
_SHORTEST_ABSTRACT = 350
_CLOSING = re.compile(r"CONCLUSION|INTERPRETATION")
_OPENING = re.compile(r"BACKGROUND|INTRODUCTION|OBJECTIVE|PURPOSE|AIM|CONTEXT|IMPORTANCE")


def read(text: Text) -> Entries:
    start, held, headings, size = 0, list[str](), list[str](), 0
    source = text.whole(limits.RECORD_BYTES).lstrip("\ufeff")
    if page := _copied_page(source):
        yield Entry(1, page)
        return
    for line, paragraph, after_rule in _paragraphs(source):
        own = _headings(paragraph)
        if held and (after_rule or _starts_another(held[-1], size, headings, paragraph, own)):
            yield Entry(start, _fields(held))
            held, headings, size = [], [], 0
        start = start if held else line
        held.append(paragraph)
        headings, size = list(dict.fromkeys(headings + own)), size + len(paragraph)
    if held:
        yield Entry(start, _fields(held))


def _copied_page(source: str) -> dict[str, Any] | None:
    """One article copied from a web page: its title, authors and citation stand above a line that says "Abstract"."""
    above, *below = _ABSTRACT_LINE.split(source)
    lines = [line.strip() for line in above.split("\n") if line.strip()]
    if len(below) != 1 or not lines or len(above) > _LONGEST_PAGE_HEAD or _headings(above):
        return None
    pmid, year = re.search(r"PMID: ?(\d+)", above), _CITATION_YEAR.search(above)
    titles = (
        line
        for line in lines
        if len(line.split()) > 3 and not re.search(r"doi|PMID", line, re.I) and not _CITATION_YEAR.search(line)
    )
    return {
        "title": next(titles, None),
        "abstract": _PAGE_FOOT.split(below[0])[0],
        "pmid": pmid and pmid[1],
        "doi": above,
        "year": year and year[1],
        "retracted": bool(re.search(r"^\s*retracted", above, re.I | re.M)) or None,
    }


def _paragraphs(source: str) -> Iterator[tuple[int, str, bool]]:
    lines: list[str] = []
    after_rule = False
    for number, raw in enumerate([*source.split("\n"), ""], 1):
        line = raw.strip()
        if line and not _RULE.fullmatch(line):
            lines.append(line)
            continue
        if lines:
            yield number - len(lines), "\n".join(lines), after_rule
            lines, after_rule = [], False
        after_rule |= bool(line)


def _headings(paragraph: str) -> list[str]:
    sections = clean_abstract(f"{paragraph[: limits.ABSTRACT_CHARACTERS]}\nEnd.").split("\n")
    return [heading for heading, _ in map(split_heading, sections) if heading]


def _is_title(paragraph: str) -> bool:
    if paragraph.lower().startswith("title:"):
        return True
    return (
        len(paragraph) < 300
        and paragraph[0].isupper()
        and paragraph[-1] not in ".:,;"
        and not is_heading(paragraph.partition(":")[0])
    )


def _starts_another(previous: str, size: int, headings: list[str], paragraph: str, own: list[str]) -> bool:
    if not previous.endswith((".", ")", "]")):
        return False
    concluded = any(map(_CLOSING.search, headings))
    if own:
        return own[0] in headings or (
            bool(_OPENING.match(own[0])) and (concluded or (not headings and size >= _SHORTEST_ABSTRACT))
        )
    complete = concluded or (not headings and size >= _SHORTEST_ABSTRACT)
    return complete and (
        len(paragraph) >= _SHORTEST_ABSTRACT
        or (_is_title(paragraph) and "\n" not in paragraph and "©" not in paragraph)
    )


def _fields(paragraphs: list[str]) -> dict[str, Any]:
    first, _, below = paragraphs[0].partition("\n")
    if len(paragraphs) > 1 and _is_title(paragraphs[0]) and not paragraphs[1][0].islower():
        title, rest = paragraphs[0], paragraphs[1:]
    elif (
        below
        and _is_title(first)
        and (first.lower().startswith("title:") or is_heading(re.split("[:\n]", below)[0][:80]))
    ):
        title, rest = first, [below, *paragraphs[1:]]
    else:
        title, rest = "", paragraphs
    return {"title": re.sub(r"^title: *", "", title, flags=re.I), "abstract": "\n".join(rest)}
