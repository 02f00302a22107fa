"""Make a record's fields from a JSON object: ours, Europe PMC's, CSL's or anyone's with plain names."""

import functools
from collections.abc import Mapping
from typing import Any

from bottomline import limits
from bottomline.readers.columns import fields_of, recognise
from bottomline.readers.entries import Entry

TOO_DEEP = f"the JSON is nested deeper than the limit of {limits.JSON_NESTING} levels"


def entry_of(line: int, value: Any, chosen: Mapping[str, str]) -> Entry:
    if isinstance(value, str):
        return Entry(line, {"abstract": value})
    if not isinstance(value, dict):
        return Entry(line, {}, "a record must be a JSON object or a string")
    if _too_deep(value):
        return Entry(line, {}, TOO_DEEP)
    places = _places(tuple(value), tuple(chosen.items()))
    if not places.keys() & {"abstract", "title", "pmid", "doi", "id"}:
        keys = ", ".join(key[:30] for key in list(value)[:10])
        return Entry(
            line, {}, f"no key is named abstract or title (found: {keys}); name one with --column abstract=NAME"
        )
    fields = {name: _flattened(item) for name, item in fields_of(list(value.values()), places).items()}
    for name, separator in (("title", " "), ("journal", " "), ("abstract", "\n")):
        if isinstance(fields.get(name), list):
            fields[name] = separator.join(map(str, fields[name]))
    if isinstance(fields.get("abstract"), dict):
        fields["abstract"] = "\n".join(
            f"{heading.upper()}: {body}" for heading, body in fields["abstract"].items() if body
        )
    if "source" in value and value.keys() & {"authorString", "abstractText", "pubYear"}:
        fields |= _europe_pmc(value)
    return Entry(
        line, fields | {name: value[name] for name in ("columns", "problem") if "status" in value and name in value}
    )


@functools.lru_cache(maxsize=256)
def _places(keys: tuple[str, ...], chosen: tuple[tuple[str, str], ...]) -> dict[str, list[int]]:
    return recognise(keys, dict(chosen))


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.JSON_NESTING):
        children = (child for item in level for child in (item.values() if isinstance(item, dict) else item))
        if not (level := [child for child in children if isinstance(child, (dict, list))]):
            return False
    return True


def _flattened(value: Any) -> Any:
    """CSL and its relatives give names and dates as objects."""
    if isinstance(value, list):
        return [item if isinstance(item, str) else _flattened(item) for item in value]
    if isinstance(value, dict):
        if "date-parts" in value or "raw" in value:
            return str(value.get("date-parts") or value.get("raw"))
        if "family" in value:
            return f"{value['family']}, {value.get('given', '')}".rstrip(", ")
        if "text" in value and value.get("label"):
            return f"{str(value['label']).upper()}: {value['text']}"
        return next(
            (value[key] for key in ("name", "fullName", "literal", "display_name", "text") if key in value), value
        )
    return value


def _at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _list_at(value: Any, *path: str) -> list[Any]:
    found = _at(value, *path)
    return found if isinstance(found, list) else []


def _europe_pmc(result: dict[str, Any]) -> dict[str, Any]:
    types = _list_at(result, "pubTypeList", "pubType") or str(result.get("pubType") or "").split(";")
    notices = _list_at(result, "commentCorrectionList", "commentCorrection")
    return {
        "id": result.get("pmid") or f"{result['source']}:{result.get('id')}",
        "journal": _at(result, "journalInfo", "journal", "title")
        or result.get("journalTitle")
        or _at(result, "bookOrReportDetails", "publisher"),
        "authors": str(result.get("authorString") or "").rstrip(".").split(", "),
        "publication_types": types if result["source"] != "PPR" or "Preprint" in types else [*types, "Preprint"],
        "mesh": [_at(heading, "descriptorName") for heading in _list_at(result, "meshHeadingList", "meshHeading")],
        "retracted": any(str(_at(notice, "type")).lower() == "retraction in" for notice in notices),
    }
