"""Score every system on the same examples."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bottomline import __version__
from bottomline.annotation.sentences import split_sentences
from bottomline.errors import InputError
from bottomline.evaluation import percentiles
from bottomline.evaluation.bootstrap import RESAMPLES, Bootstrap
from bottomline.evaluation.corpus import Example, annotate, json_objects, question_key
from bottomline.evaluation.rouge import Alignment, rouge_l, rouge_n, words
from bottomline.models.store import Model
from bottomline.selection.choice import Method, Request
from bottomline.selection.methods import METHODS
from bottomline.selection.qspec.features import FEATURES
from bottomline.selection.qspec.systems import OF_2013, QSpec
from bottomline.text.cleaning import clean_line

BASELINE, CEILING = "last-three", "ideal"
_CHUNK = 128
Interval = tuple[float, float, float]
Summaries = list[list[str]]


@dataclass(frozen=True)
class Result:
    system: str
    rouge_l: Interval
    rouge_1: Interval
    rouge_2: Interval
    words: float
    lead: Interval
    p: float
    percentile_rebinned: float
    percentile_exact: float


@dataclass(frozen=True)
class Comparison:
    signature: str
    examples: int
    questions: int
    seen_in_training: int
    systems: list[Result]
    ablations: list[Result]
    distributions: dict[str, percentiles.Distribution]


def _ablations(model: Model) -> Iterator[tuple[str, Method]]:
    """The fitted weights with all but one feature, or with one alone, and no new search."""
    weights = model["qspec.weights"]
    for index, name in enumerate(FEATURES):
        is_it = np.arange(len(weights)) == index
        yield f"only {name}", QSpec(OF_2013, np.append(is_it[:-1], weights[-1]))
        yield f"without {name}", QSpec(OF_2013, weights * ~is_it)


def _run(
    examples: Sequence[Example], methods: Mapping[str, Method], model: Model
) -> tuple[dict[str, Summaries], list[np.ndarray]]:
    summaries: dict[str, Summaries] = {name: [] for name in (*methods, CEILING)}
    histograms = []
    for start in range(0, len(examples), _CHUNK):
        chunk = examples[start : start + _CHUNK]
        asked = annotate(chunk)
        texts = [asked.abstracts.texts[asked.abstracts.layout.rows(index)] for index in range(len(chunk))]
        for name, method in methods.items():
            choices = method(Request(asked, 3, model))
            summaries[name] += [
                [own[at] for at in sorted(choice.sentences)] for own, choice in zip(texts, choices, strict=True)
            ]
        for example, own in zip(chunk, texts, strict=True):
            alignment = Alignment(example.reference, own)
            summaries[CEILING].append([own[at] for at in alignment.ideal()])
            histograms.append(percentiles.histogram(alignment.score(alignment.triples())))
    return summaries, histograms


def compare(examples: Sequence[Example], model: Model, others: Mapping[str, Summaries], seed: int) -> Comparison:
    ablations = dict(_ablations(model))
    summaries, histograms = _run(examples, METHODS | ablations, model)
    summaries |= others
    distributions = {"re-binned": percentiles.rebinned(histograms), "exact": percentiles.exact(histograms)}
    bootstrap = Bootstrap([example.question for example in examples], seed)
    scores = {
        name: np.array(
            [
                (rouge_l(e.reference, s), rouge_n(e.reference, s, 1), rouge_n(e.reference, s, 2))
                for e, s in zip(examples, own, strict=True)
            ]
        ).T
        for name, own in summaries.items()
    }

    def result(name: str, against: str) -> Result:
        longest, single, double = scores[name]
        lead, mean = longest - scores[against][0], float(longest.mean())
        return Result(
            name,
            bootstrap.interval(longest),
            bootstrap.interval(single),
            bootstrap.interval(double),
            float(np.mean([len(words(" ".join(summary))) for summary in summaries[name]])),
            bootstrap.interval(lead),
            bootstrap.p_value(lead),
            distributions["re-binned"].percentile(mean),
            distributions["exact"].percentile(mean),
        )

    questions = {question_key(example.question) for example in examples}
    data = hashlib.sha256(
        json.dumps([(e.question, e.record.abstract, e.reference) for e in examples]).encode()
    ).hexdigest()
    return Comparison(
        f"bottomline:{__version__}|model:{model.card['sha256'][:8]}|data:{data[:8]}|examples:{len(examples)}|n:3"
        f"|rouge:F,summary-level,nostem,stopwords|bootstrap:{RESAMPLES}|seed:{seed}",
        len(examples),
        len(questions),
        len(questions & set(model.card.get("questions", "").split())),
        sorted(
            (result(name, BASELINE) for name in summaries if name not in ablations), key=lambda row: -row.rouge_l[0]
        ),
        [result(name, "qspec") for name in sorted(ablations, key=lambda name: name.startswith("without"))],
        distributions,
    )


def read_summaries(path: Path, examples: Sequence[Example]) -> Summaries:
    """Read another system's JSON Lines of `question`, `id` and `summary`, a text or a list of sentences."""
    found = {}
    for place, row in json_objects(path):
        summary = row.get("summary")
        if isinstance(summary, str):
            text = clean_line(summary)
            summary = [text[span.start : span.end] for span in split_sentences(text)]
        if not (
            isinstance(summary, list)
            and all(isinstance(part, str) for part in summary)
            and {"question", "id"} <= row.keys()
        ):
            raise InputError(
                f"{place}: each line needs question, id, and a summary that is text or a list of sentences."
            )
        found[clean_line(str(row["question"])), str(row["id"])] = summary
    if missing := [example for example in examples if (example.question, example.record.id) not in found]:
        raise InputError(
            f"{path} has no summary for {len(missing)} of the {len(examples)} examples, such as id "
            f"{missing[0].record.id} "
            f"under “{missing[0].question}”. `bottomline evaluate --export` lists them all."
        )
    return [found[example.question, example.record.id] for example in examples]
