"""What a reader is given, and what it yields."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TextIO, TypeAlias

from bottomline import limits
from bottomline.errors import InputError


class Entry(NamedTuple):
    """A record's raw fields and the line where it starts, with the reason if it is broken."""

    line: int
    fields: Mapping[str, Any]
    problem: str | None = None


class Deletion(NamedTuple):
    """PubMed's instruction to remove records."""

    pmids: tuple[str, ...]


Entries: TypeAlias = Iterator[Entry | Deletion]
CUT_SHORT = "the file ends in the middle of this record"
TOO_LARGE = f"a record is larger than the limit of {limits.RECORD_BYTES // 10**6} MB"


def truncated() -> InputError:
    return InputError("the file is truncated. The records before the cut were read; export or download it again")


@dataclass
class Text:
    """A decoded stream. `columns` maps a record's field to the name that the user says it has."""

    stream: TextIO
    head: str
    columns: Mapping[str, str] = field(default_factory=dict)

    def lines(self) -> Iterator[str]:
        while line := self.stream.readline(limits.RECORD_BYTES):
            if len(line) == limits.RECORD_BYTES:
                raise InputError(TOO_LARGE)
            yield line.lstrip("\ufeff")  # files joined end to end keep their marks

    def whole(self, limit: int = limits.WHOLE_FILE_BYTES) -> str:
        parts, size = [], 0
        while part := self.stream.read(1 << 20):
            parts.append(part)
            if (size := size + len(part)) > limit:
                raise InputError(
                    f"it is over the {limit // 10**6} MB limit of this format. Split it, or use RIS or JSON Lines"
                )
        return "".join(parts)


_TYPES_IN_NOTES = re.compile(
    r"(?:^|[;|] ?|Publication Type: )\*?(Randomi[sz]ed Controlled Trial|Controlled Clinical Trial|"
    r"Clinical Trial(?: Protocol)?|"
    r"Meta-Analysis|Systematic Review|Review|(?:Practice )?Guideline|Case Reports|Observational Study|"
    r"Retracted (?:Publication|Article)|Retraction (?:of Publication|Notice)|Published Erratum) ?(?=$|[;|.])",
    re.I | re.M,
)
_RETRACTION_NOTE = re.compile(
    r"\bretraction in\b ?[:(\n]|^retraction in\b|^retracted(?: (?:article|publication)\b|\W*$|:)", re.I | re.M
)
_PMID_IN_NOTES = re.compile(
    r"(?:(?:^|(?<=\. )(?=PMID: NLM))(?:PMID|PUBMED):? ?(?:NLM)?|pubmed\.ncbi\.nlm\.nih\.gov/|nih\.gov/pubmed/)"
    r"(\d+)",
    re.I | re.M,
)


def with_notes(fields: dict[str, Any], notes: Iterable[str], keywords: Iterable[str] = ()) -> dict[str, Any]:
    """Add what reference managers tuck into notes: publication types, a retraction, the PMID."""
    text = "\n".join(notes)
    types = fields.get("publication_types") or []
    types = types.split(";") if isinstance(types, str) else list(types)
    retracted = [kind for kind in _TYPES_IN_NOTES.findall("\n".join(keywords)) if kind.lower().startswith("retracted")]
    fields["publication_types"] = list(dict.fromkeys([*types, *_TYPES_IN_NOTES.findall(text), *retracted]))
    if _RETRACTION_NOTE.search(text):
        fields["retracted"] = True
    if not fields.get("pmid") and (pmid := _PMID_IN_NOTES.search(text)):
        fields["pmid"] = pmid[1]
    return fields


def is_from_pubmed(*database_names: str) -> bool:
    """Whether an accession number is a PMID: other databases' numbers look just the same."""
    return bool(re.search(r"\b(?:nlm|pubmed|medline|cmedm|mdc|mnh)\b", " ".join(database_names), re.I))
