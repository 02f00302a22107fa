"""A library's search index, in tantivy. It holds only keys, and can always be made again."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import tantivy
from tantivy import Occur, Query

from bottomline.annotation.questions import Question
from bottomline.files import replacing
from bottomline.search.terms import question_terms

FOLDER = "search-index-1"  # a new layout gets a new number, and is built on first use
_ANALYZER = "words"


class Weights(NamedTuple):
    """Tuned on the training questions of the EBMSummariser corpus."""

    title: float = 0.15
    mesh: float = 0.3
    synonym: float = 0.7
    clinical: float = 1.2
    judging: float = 0.5


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("key", indexed=True, fast=True)
    builder.add_integer_field("year", indexed=True, fast=True)
    builder.add_text_field("text", tokenizer_name=_ANALYZER)
    for name in ("title", "mesh"):
        builder.add_text_field(name, tokenizer_name=_ANALYZER, index_option="freq")
    return builder.build()


class Index:
    """Raises ValueError or OSError if the folder is damaged."""

    def __init__(self, folder: Path, afresh: bool = False) -> None:
        if afresh:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        self._index = tantivy.Index(_schema(), str(folder)) if afresh else tantivy.Index.open(str(folder))
        self._index.config_reader("manual")
        self._stamps = folder / "stamps"
        analyzer = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
        for step in (
            tantivy.Filter.remove_long(40),
            tantivy.Filter.lowercase(),
            tantivy.Filter.ascii_fold(),
            tantivy.Filter.stemmer("english"),
        ):
            analyzer = analyzer.filter(step)
        self._analyzer = analyzer.build()
        self._index.register_tokenizer(_ANALYZER, self._analyzer)

    def matches(self, stamp: str | None, changes_await: bool) -> bool:
        """An update that was killed before the database noted it leaves the old stamp, and changes that await."""
        stamps = self._stamps.read_text(encoding="ascii").split()
        return stamp in (stamps if changes_await else stamps[-1:])

    def update(self, changes: Iterable[tuple[int, Mapping[str, Any] | None]], old_stamp: str | None) -> str:
        """Apply the changes and return a new stamp. Doing this twice is harmless, so the old stamp stays valid."""
        writer, schema = self._index.writer(100_000_000, 2), self._index.schema
        try:
            self._index.reload()
            is_empty = not self._index.searcher().num_docs
            for key, fields in changes:
                if not is_empty:
                    writer.delete_documents_by_query(Query.term_query(schema, "key", key))
                if fields:
                    writer.add_document(_document(key, fields))
            writer.commit()
        finally:
            writer.wait_merging_threads()
        stamp = os.urandom(8).hex()
        with replacing(self._stamps) as file:
            file.write(f"{old_stamp or ''} {stamp}".encode())
        return stamp

    def search(self, question: Question, limit: int, since: int | None, weights: Weights) -> list[tuple[int, float]]:
        """Return keys and scores, best first."""
        self._index.reload()
        searcher = self._index.searcher()
        query = Query.boolean_query([(Occur.Should, part) for part in self._parts(question, weights)])
        if since:
            recent = Query.range_query(self._index.schema, "year", tantivy.FieldType.Integer, since, 9999)
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, Query.const_score_query(recent, 0))])
        hits = searcher.search(query, max(min(limit, searcher.num_docs), 1), count=False).hits
        keys = searcher.fast_field_values("key", [address for _, address in hits])
        found = ((int(key or 0), score) for key, (score, _) in zip(keys, hits, strict=True))
        return sorted(found, key=lambda hit: (-hit[1], hit[0]))

    def _parts(self, question: Question, weights: Weights) -> Iterator[Query]:
        schema = self._index.schema

        def together(stems: list[Any]) -> Query:
            return (
                Query.phrase_query(schema, "text", stems)
                if len(stems) > 1
                else Query.term_query(schema, "text", stems[0], "freq")
            )

        for term in question_terms(question):
            stems = self._analyzer.analyze(term.words)
            typed = [
                Query.boost_query(Query.term_query(schema, field, stem, "freq"), boost)
                for stem in stems
                for field, boost in (("text", 1), ("title", weights.title), ("mesh", weights.mesh))
            ]
            synonyms = dict.fromkeys(tuple(self._analyzer.analyze(name)) for name in term.names)
            # A phrase scores the sum of its words, which would favour long synonyms.
            others = [
                Query.boost_query(together(list(other)), weights.synonym * min(1, (len(stems) + 0.5) / len(other)))
                for other in synonyms
                if other and list(other) != stems
            ]
            either = Query.disjunction_max_query(
                [Query.boolean_query([(Occur.Should, part) for part in typed]), *others], 0.2
            )
            yield Query.boost_query(
                either, weights.clinical if term.is_clinical else weights.judging if term.only_judges else 1
            )


def _document(key: int, fields: Mapping[str, Any]) -> tantivy.Document:
    document, title, mesh = tantivy.Document(), fields.get("title", ""), " ".join(fields.get("mesh", ()))
    document.add_integer("key", key)
    document.add_integer("year", fields.get("year", 0))
    document.add_text("text", f"{title}\n{title}\n{fields.get('abstract', '')}")
    document.add_text("title", title)
    document.add_text("mesh", mesh)
    return document
