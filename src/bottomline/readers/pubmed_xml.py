"""PubMed XML: articles, books and deletions. The EBMSummariser corpus has the same in lower case."""

import re
from typing import Any

from bottomline.readers.entries import Deletion, Entries, Text
from bottomline.readers.xml_records import Element, read_records, text_of


def matches(head: str) -> bool:
    return head.lstrip().startswith("<") and bool(re.search(r"<pubmed(?:book)?article(?:set)?[\s/>]", head, re.I))


def read(text: Text) -> Entries:
    return read_records(text, "PubmedArticle|PubmedBookArticle|DeleteCitation", "Pubmed(?:Book)?ArticleSet", _convert)


def _convert(record: Element) -> dict[str, Any] | Deletion:
    spelled = str.lower if record.tag.islower() else str
    document = record[0] if len(record) else record

    def every(path: str, under: Element = document) -> list[Element]:
        return list(under.iterfind(spelled(path)))

    def first(*paths: str, under: Element = document) -> str:
        return next(filter(None, (text_of(under.find(spelled(path))) for path in paths)), "")

    def having(elements: list[Element], attribute: str, *values: str) -> list[Element]:
        return [element for element in elements if element.get(spelled(attribute), "").lower() in values]

    def sections(abstract: Element) -> str:
        parts = [(part.get(spelled("Label")), text_of(part)) for part in every("AbstractText", abstract)]
        return "\n".join(
            f"{_heading(label)}: {body}" if label and _heading(label) else body for label, body in parts if body
        )

    if record.tag.lower() == "deletecitation":
        return Deletion(tuple(map(text_of, every("PMID", record))))
    article = next(iter(every("Article")), document)
    others = every("OtherAbstract")
    abstracts = [*every("Abstract", article), *having(others, "Language", "eng", ""), *others]
    own_ids = every("*/ArticleIdList/ArticleId", record)
    dois = having(own_ids, "IdType", "doi") + having(every("ELocationID", article), "EIdType", "doi")
    authors = [
        " ".join(text_of(part) for part in author if part.tag.lower() in ("lastname", "initials", "collectivename"))
        for author in every("AuthorList/Author", article) or every("Book/AuthorList/Author")
    ]
    return {
        "pmid": first("PMID"),
        "doi": text_of(dois[0]) if dois else None,
        "title": first("ArticleTitle", "VernacularTitle", "Book/BookTitle", under=article),
        "abstract": next(filter(None, map(sections, abstracts)), None),
        "year": first(
            "Journal/JournalIssue/PubDate/Year",
            "Journal/JournalIssue/PubDate/MedlineDate",
            "ContributionDate/Year",
            "Book/PubDate/Year",
            under=article,
        ),
        "journal": first("Journal/Title", "Book/BookTitle", under=article),
        "authors": authors,
        "publication_types": map(
            text_of, every("PublicationTypeList/PublicationType", article) or every("PublicationType")
        ),
        "mesh": map(text_of, every("MeshHeadingList/MeshHeading/DescriptorName")),
        "retracted": bool(having(every("CommentsCorrectionsList/CommentsCorrections"), "RefType", "retractionin")),
    }


def _heading(label: str) -> str:
    return label.upper().strip(" :.?")
