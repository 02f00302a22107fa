"""A comparison as Markdown tables, and as JSON."""

import dataclasses
import json
from collections.abc import Iterator, Sequence

from bottomline.evaluation.comparison import BASELINE, Comparison, Interval, Result


def as_json(comparison: Comparison) -> str:
    fields = dataclasses.asdict(dataclasses.replace(comparison, distributions={}))
    del fields["distributions"]
    return json.dumps(fields, indent=1)


def _interval(values: Interval, style: str) -> str:
    return "{} ({}, {})".format(*(format(value, style) for value in values))


def _table(results: Sequence[Result], against: str) -> Iterator[str]:
    header = [
        "System",
        "ROUGE-L",
        f"Lead over {against}",
        "p",
        "ROUGE-1",
        "ROUGE-2",
        "Words",
        "%ile, re-binned",
        "%ile, exact",
    ]
    rows = [
        [
            row.system,
            _interval(row.rouge_l, ".3f"),
            _interval(row.lead, "+.3f"),
            f"{row.p:.3f}",
            _interval(row.rouge_1, ".3f"),
            _interval(row.rouge_2, ".3f"),
            f"{row.words:.0f}",
            f"{row.percentile_rebinned:.1f}",
            f"{row.percentile_exact:.1f}",
        ]
        for row in results
    ]
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for cells in (header, ["-" * width for width in widths], *rows):
        yield f"| {' | '.join(map(str.ljust, cells, widths))} |"


def as_text(comparison: Comparison) -> str:
    return "\n".join(
        (
            f"{comparison.examples:,} examples under {comparison.questions:,} questions. F scores, with 95% "
            "intervals.\n",
            *_table(comparison.systems, BASELINE),
            "\nAblations of qspec:\n",
            *_table(comparison.ablations, "qspec"),
            f"\nSignature: {comparison.signature}",
        )
    )
