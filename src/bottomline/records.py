"""A bibliographic record, cleaned once on the way in."""

import dataclasses
import hashlib
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from bottomline import limits
from bottomline.errors import InputError
from bottomline.text.cleaning import clean_abstract, clean_line

_DOI = re.compile(r"10\.\d{4,9}/\S+")
_PMID = re.compile(r"(?:(?:PMID|PUBMED|MEDLINE):? ?|https?://\S*pubmed\S*/)?0*([1-9]\d{0,8})(?:\.0|/)?", re.I)
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)|^(?:19|20)\d\d(?=\d{4}$)")
_RETRACTED_TITLE = re.compile(
    r"^\W?retracted(?: article| paper| publication)? ?[:\])]|[\[(]retracted(?:\]|\)| article| publication| in\b)", re.I
)
_RETRACTED_TYPES = {"retracted publication", "retracted", "retracted article", "tombstone"}
_TRUTHS = {"true": True, "yes": True, "y": True, "1": True, "retracted": True}
_TRUTHS |= {"false": False, "no": False, "n": False, "0": False}


@dataclass(frozen=True, kw_only=True)
class Record:
    """One article. Every field is optional; text is cleaned and identifiers are normalised.

    `columns` keeps the row of the table that the record came from. `problem` says why a
    record could not be read, in which case its other fields may be empty.
    """

    id: str = ""
    title: str | None = None
    abstract: str | None = None
    pmid: str | None = None
    doi: str | None = None
    year: int | None = None
    journal: str | None = None
    authors: tuple[str, ...] = ()
    publication_types: tuple[str, ...] = ()
    mesh: tuple[str, ...] = ()
    retracted: bool | None = None
    question: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)
    problem: str | None = None

    def __post_init__(self) -> None:
        fields = vars(self)  # frozen for callers; normalised here
        for name in ("id", "title", "journal", "question", "problem"):
            fields[name] = clean_line(_text(name, fields[name])) or None
        fields["abstract"] = clean_abstract(_text("abstract", self.abstract, limits.ABSTRACT_CHARACTERS)) or None
        for name in ("authors", "publication_types", "mesh"):
            fields[name] = _names(name, fields[name])
        pmid = _PMID.fullmatch(_text("pmid", self.pmid).strip())
        doi = _DOI.search(_text("doi", self.doi))
        year = _YEAR.search(_text("year", self.year))
        fields["pmid"] = pmid[1] if pmid else None
        fields["doi"] = doi[0].rstrip(".,;") if doi else None
        fields["year"] = int(year[0]) if year else None
        fields["retracted"] = self._retraction()
        fields["id"] = self.id or self.pmid or self.doi or self._digest()
        if not isinstance(self.columns, Mapping):
            raise InputError("'columns' must map column names to text")
        fields["columns"] = {_encodable(name): _encodable(value) for name, value in self.columns.items()}

    def _retraction(self) -> bool | None:
        if _RETRACTED_TITLE.search(self.title or "") or _RETRACTED_TYPES & {t.lower() for t in self.publication_types}:
            return True
        return None if self.retracted is None else _TRUTHS.get(str(self.retracted).strip().lower())

    def _digest(self) -> str:
        text = f"{self.title or ''}\n{self.abstract or self.problem or ''}"
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form, which is the same in the CLI, the HTTP API and the MCP server."""
        return plain(self)


RecordLike: TypeAlias = Record | Mapping[str, Any] | str
FIELDS = tuple(item.name for item in dataclasses.fields(Record))
_SCALAR_TYPES = (str, int, float, bool, type(None))
_SCALARS = frozenset(_SCALAR_TYPES)


def plain(value: Any) -> Any:
    """Turn results into the lists, dictionaries and scalars of JSON."""
    if type(value) is tuple:
        return [item if type(item) is str else plain(item) for item in value]
    if isinstance(value, _SCALAR_TYPES):
        return value
    fields = value if type(value) is dict else vars(value)
    if _SCALARS.issuperset(map(type, fields.values())):
        return fields.copy()
    return {name: item if type(item) in _SCALARS else plain(item) for name, item in fields.items()}


def as_record(given: RecordLike) -> Record:
    """Accept any form of a record. One that is malformed comes back with its `problem`."""
    if isinstance(given, Record):
        return given
    if not isinstance(given, str | Mapping):
        return Record(problem=f"a record is a Record, a dictionary or text, not {type(given).__name__}")
    fields = {"abstract": given} if isinstance(given, str) else {name: given[name] for name in FIELDS if name in given}
    if fields.get("columns", {}) is None:
        del fields["columns"]
    try:
        return Record(**fields)
    except InputError as error:
        return unreadable(str(error), fields)


def several(records: Iterable[RecordLike] | RecordLike) -> Iterable[RecordLike]:
    """A lone text is one record, not a record for each of its letters."""
    return [records] if isinstance(records, str | Record | Mapping) else records


def unreadable(problem: str, fields: Mapping[str, Any] | None = None) -> Record:
    """Return a stand-in for a broken record, with whatever still identifies it."""
    known: dict[str, Any] = {name: (fields or {}).get(name) for name in ("id", "pmid", "doi", "title")}
    sound = {name: str(value)[:300] for name, value in known.items() if isinstance(value, str | int)}
    return Record(problem=problem, **sound)  # type: ignore[arg-type]


def _text(name: str, value: object, limit: int = limits.FIELD_CHARACTERS) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):  # a data frame's empty cell
        return ""
    if isinstance(value, (dict, list, tuple, set, bytes, bool)):
        raise InputError(f"'{name}' must be text, not {type(value).__name__}")
    text = str(value)
    if len(text) > limit:
        raise InputError(f"'{name}' has {len(text):,} characters; the limit is {limit:,}")
    return text


def _encodable(value: object) -> str:
    """JSON can carry half a character, which no output could then write."""
    return str(value).encode(errors="replace").decode()


def _names(name: str, value: object) -> tuple[str, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping | bytes):
        items = [item if type(item) is str else _text(name, item) for item in value]
    else:
        items = _text(name, value, limits.RECORD_BYTES).split(";")
    return tuple(filter(None, map(clean_line, items)))
