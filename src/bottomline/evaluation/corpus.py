"""Read examples from the EBMSummariser corpus in its own layout, or from JSON Lines."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from lxml import etree

from bottomline.annotation.abstracts import Abstracts
from bottomline.annotation.asked import Asked
from bottomline.annotation.questions import annotate_question, checked_question
from bottomline.annotation.sentences import split_sentences
from bottomline.errors import BottomlineError, InputError
from bottomline.readers.sources import read
from bottomline.readers.streams import text_lines
from bottomline.readers.xml_records import text_of
from bottomline.records import Record, as_record
from bottomline.text.cleaning import clean_line

Split = Literal["train", "test", "all"]


class Example(NamedTuple):
    question: str
    record: Record
    reference: str


class Answer(NamedTuple):
    """One part of an expert's bottom line, its SORT grade, and the summaries that back it."""

    text: str
    grade: str
    examples: list[Example]

    @property
    def records(self) -> list[Record]:
        return list({example.record.id: example.record for example in self.examples}.values())


@dataclass(frozen=True)
class Inquiry:
    id: str
    question: str
    answers: list[Answer]

    @property
    def examples(self) -> list[Example]:
        distinct = {(e.record.id, e.reference): e for answer in self.answers for e in answer.examples}
        return [distinct[key] for key in sorted(distinct)]

    @property
    def records(self) -> list[Record]:
        return Answer("", "", self.examples).records


def question_key(question: str) -> str:
    """Lets a model's card say which questions it saw without holding their text."""
    return hashlib.sha256(question.lower().encode()).hexdigest()[:10]


def annotate(examples: Sequence[Example]) -> Asked:
    return Asked(Abstracts([e.record for e in examples]), [annotate_question(e.question) for e in examples])


def read_examples(path: Path, split: Split) -> list[Example]:
    """`split` applies to a corpus folder that has a split.json; anything else is read whole."""
    if not path.exists():
        raise InputError(f"{path}: there is no such file. Give the corpus's folder or a JSON Lines file.")
    if path.is_dir() or path.suffix == ".xml":
        examples = [
            e for inquiry in read_inquiries(path if path.is_dir() else path.parent, split) for e in inquiry.examples
        ]
    else:
        examples = list(_json_examples(path))
    if not examples:
        raise InputError(f"{path} holds no example with a question, an abstract and a summary.")
    return examples


def read_inquiries(folder: Path, split: Split) -> list[Inquiry]:
    try:
        parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
        root = etree.fromstring((folder / "ClinicalInquiries.xml").read_bytes(), parser)
        split_file = folder / "split.json"
        wanted = (
            set(map(str, json.loads(split_file.read_bytes())[split]))
            if split != "all" and split_file.exists()
            else None
        )
    except (OSError, ValueError, KeyError, TypeError, etree.XMLSyntaxError) as error:
        raise InputError(
            f"{folder} cannot be read as the EBMSummariser corpus ({error}). "
            "It needs ClinicalInquiries.xml and Abstracts/, and may have a split.json with 'train' and 'test' ids."
        ) from error
    chosen = [record for record in root.iter("record") if wanted is None or record.get("id") in wanted]
    cited = {ref.get("id") for record in chosen for ref in record.iter("ref")}
    abstracts = {path.stem: _abstract(path) for path in (folder / "Abstracts").glob("*.xml") if path.stem in cited}
    inquiries = []
    for record in chosen:
        question, answers = clean_line(text_of(record.find("question"))), []
        for snip in record.iter("snip"):
            examples = [
                Example(question, abstract, reference)
                for long in snip.iter("long")
                for ref in long.iter("ref")
                if (abstract := abstracts.get(ref.get("id")))
                and (reference := clean_line(text_of(long.find("longtext"))))
            ]
            grade = "".join(sor.get("type", "") for sor in snip.iter("sor")).upper()
            answers.append(Answer(clean_line(text_of(snip.find("sniptext"))), grade, examples))
        inquiries.append(Inquiry(record.get("id"), question, answers))
    return inquiries


def _abstract(path: Path) -> Record | None:
    try:
        return next((record for record in read(path) if split_sentences(record.abstract or "")), None)
    except InputError:
        return None  # the corpus has placeholders for sources that PubMed lacks


def json_objects(path: Path) -> Iterator[tuple[str, dict[str, object]]]:
    """Yield each line's place, for messages, and its object with keys in lower case."""
    for number, line in enumerate(text_lines(path), 1):
        if line.strip():
            try:
                yield f"{path}, line {number}", {key.strip().lower(): value for key, value in json.loads(line).items()}
            except (ValueError, AttributeError, RecursionError) as error:
                raise InputError(f"{path}, line {number}: each line must be one JSON object.") from error


def _json_examples(path: Path) -> Iterator[Example]:
    for place, row in json_objects(path):
        if missing := [
            key for key in ("question", "abstract", "summary") if not (row.get(key) and isinstance(row[key], str))
        ]:
            raise InputError(
                f"{place}: '{missing[0]}' is missing or not text. Each line needs question, abstract and summary."
            )
        record = as_record(row)
        try:
            question = checked_question(row["question"])
        except BottomlineError as error:
            raise InputError(f"{place}: {error}") from error
        if not split_sentences(record.abstract or ""):
            raise InputError(f"{place}: {record.problem or 'the abstract has no sentences'}.")
        yield Example(question, record, clean_line(str(row["summary"])))
