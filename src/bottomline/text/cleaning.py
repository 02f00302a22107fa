"""The one place where raw text becomes clean text: one section a line, as `HEADING: text`."""

import re

from bottomline.text.headings import find_headings, is_heading
from bottomline.text.markup import resolve_markup
from bottomline.text.notices import without_notices

_WRAPPED_HYPHEN = re.compile(r"(?<=[A-Za-z]-)\n(?!(?:and|or|to|versus|vs)\b)(?=[a-z])")
_PLACEHOLDER = re.compile(
    r"[\[(]?(?:no abstract(?: is)?(?: available| provided| found)?(?: for this article)?|abstract (?:not |un)available"
    r"|(?:publisher: )?abstract available from the publisher|not available|n/?a|nan|none|null|[-.?]+"
    r"|\[?this (?:corrects|retracts) the article.*)[.\])]*",
    re.I,
)
_EMPTY_HEADINGS = ("ABSTRACT", "UNLABELLED", "UNLABELED")


def clean_line(text: str) -> str:
    """Clean a title, a name or any other one-line field."""
    if text.isprintable() and "&" not in text and "<" not in text and "  " not in text:
        return text.strip()
    return " ".join(resolve_markup(text).split())


def clean_abstract(raw: str) -> str:
    text = "\n".join(_lines(resolve_markup(raw)))
    if "-\n" in text:
        text = _WRAPPED_HYPHEN.sub("", text)
    sections: list[str] = []
    name, start = "", 0
    for heading in [*find_headings(text), None]:
        end = heading.start if heading else len(text)
        body = without_notices(text[start:end].replace("\n", " ").strip(), is_first=not start)
        if body and name != "COPYRIGHT":
            if name and name not in _EMPTY_HEADINGS:
                sections.append(f"{name}: {body}")
            elif sections:
                sections[-1] += f" {body}"
            else:
                sections.append(body)
        if heading:
            name, start = heading.name.upper(), heading.end
    abstract = "\n".join(sections)
    return "" if len(abstract) < 120 and _PLACEHOLDER.fullmatch(abstract) else abstract


def _lines(text: str) -> list[str]:
    lines: list[str] = []
    for raw in text.splitlines():
        line = " ".join(raw.split()) if "  " in raw or not raw.isprintable() else raw.strip()
        # Text copied from a journal's page has each heading on a line of its own.
        could_be_heading = 0 < len(line) < 50 and line[0].isupper() and line[-1].isalpha() and ":" not in line
        if could_be_heading and is_heading(line) and (not lines or lines[-1].endswith((".", "?", ":", ")"))):
            line += ":"
        if line:
            lines.append(line)
    return lines
