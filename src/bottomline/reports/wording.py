"""The phrases that every report shares."""

import re
from urllib.parse import quote

from bottomline.records import Record
from bottomline.results import Brief, Effect, Sentence, Summary

RETRACTED = "RETRACTED: do not rely on this paper."
NOTHING_FOUND = "No usable study bears on the question, so there is no bottom line, verdict or grade."
NO_RECORDS = "The search found no records. Other words may; this does not show that there is no evidence."
_STATUS_NOTES = {"no_abstract": "No abstract.", "not_english": "Not in English, so not summarised."}
_VERDICTS = {
    "yes": "The findings lean to yes",
    "no": "The findings lean to no",
    "no difference shown": "No difference shown, which is not proof of none",
    "mixed": "The findings are mixed",
    None: "No side could be read from the studies",
}
_FRAGMENT_HEADING = re.compile(
    r"^(?!.*(?:METHOD|RESULT)).*(?:PARTICIPANT|PATIENT|SUBJECT|POPULATION|SAMPLE|DESIGN|SETTING|INTERVENTION|MEASURE|"
    r"OUTCOME|OBJECTIVE|PURPOSE|AIM|CRITERIA|SOURCE|SELECTION)"
)
_SOURCES = {"pubmed": "PubMed", "europepmc": "Europe PMC", "library": "the library"}


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def title(record: Record) -> str:
    if record.title:
        return record.title
    opening = (record.abstract or "").split()[:9]
    return f"Untitled: {' '.join(opening)}…" if opening else f"Untitled record {record.id}"


def byline(record: Record) -> str:
    authors = f"{record.authors[0]} et al" if len(record.authors) > 2 else ", ".join(record.authors)
    identifier = f"PMID {record.pmid}" if record.pmid else f"doi:{record.doi}" if record.doi else None
    source = " ".join(filter(None, (record.journal, str(record.year or ""))))
    return ". ".join(part.rstrip(".") for part in (authors, source, identifier) if part)


def citation(record: Record) -> str:
    name = title(record)
    return f"{name}{'' if name[-1] in '.?!…' else '.'} {byline(record)}".strip()


def link(record: Record) -> str | None:
    if record.pmid:
        return f"https://pubmed.ncbi.nlm.nih.gov/{record.pmid}/"
    return f"https://doi.org/{quote(record.doi)}" if record.doi else None


def lead_in(sentence: Sentence) -> str:
    """The heading, where authors write a fragment that makes no sense without it: "Participants: 40 men"."""
    return (
        f"{sentence.section.capitalize()}: " if sentence.section and _FRAGMENT_HEADING.search(sentence.section) else ""
    )


def facts(summary: Summary) -> list[str]:
    study = summary.study
    found = (study.design and study.design.capitalize(), study.sample_size and f"n = {study.sample_size:,}")
    return [fact for fact in found if fact]


def side(summary: Summary) -> str | None:
    return summary.study.side and f"Reads as: {summary.study.side}"


def note(summary: Summary) -> str | None:
    """Why there are no sentences, or why they may not help."""
    if summary.status != "ok":
        return _STATUS_NOTES.get(summary.status) or f"Not read: {summary.problem}."
    return "This abstract looks off topic." if summary.on_topic is False else None


def estimate(effect: Effect) -> str:
    unit = "" if not effect.unit else effect.unit if effect.unit == "%" else f" {effect.unit}"
    level = f"{effect.level:g}% " if effect.level else ""
    numbers = [number for number in (effect.value, effect.low, effect.high) if number is not None]
    places = max(len(f"{number:f}".rstrip("0").partition(".")[2]) for number in numbers)
    value, *limits = (f"{number:.{places}f}" for number in numbers)
    interval = f" ({level}CI {' to '.join(limits)})" if limits else ""
    return f"{effect.measure} {value}{unit}{interval}{f', p{effect.p}' if effect.p else ''}"


def no_bottom_line(brief: Brief) -> str:
    return NOTHING_FOUND if brief.search.retrieved else NO_RECORDS


def leaning(brief: Brief) -> str:
    return _VERDICTS[brief.verdict]


def verdict(brief: Brief) -> str | None:
    if brief.sides is None:
        return None
    if brief.verdict is None:
        return f"{leaning(brief)}."
    tally = ", ".join(f"{count} {name}" for name, count in brief.sides.items() if count)
    return f"{leaning(brief)} (studies: {tally}; the strongest designs decide)."


def grade(brief: Brief) -> str | None:
    return brief.grade.letter and f"Estimated grade {brief.grade.letter}: {brief.grade.reason}."


def search(brief: Brief) -> str:
    done = brief.search
    outcome = f"{done.included:,} used, {done.excluded:,} set aside"
    if done.source not in _SOURCES:
        return f"{counted(done.retrieved, 'record')} read on {done.date}: {outcome}."
    return f"Searched {_SOURCES[done.source]} on {done.date}: {done.found:,} found, {done.retrieved:,} read, {outcome}."


def numbers(brief: Brief) -> dict[str, int]:
    """The number by which each study is cited."""
    return {summary.id: number for number, summary in enumerate(brief.studies, 1)}
