import dataclasses
import json
import math
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.made_up import ABSTRACT, QUESTION, summary

import bottomline
from bottomline import Record, examples, limits

FRAGMENTS = [
    *ABSTRACT.split(),
    "\n",
    "(",
    ")",
    ".",
    "İ",
    "𝛼",
    "²",
    "\ud800",
    "<i>",
    "OR",
    "0.5",
    "n = 12",
    "patients",
    "%",
    "than",
    "not",
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS), max_size=60).map(" ".join) | st.text(max_size=40)


def spans(value):
    if isinstance(value, dict) and "text" in value:
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from spans(item)


@given(st.lists(TEXTS, max_size=3), TEXTS, st.sampled_from(["bottomline", "qspec", "sumbasic", "fastsum"]))
def test_any_text_is_accounted_for_and_quoted_verbatim(abstracts, question, method):
    given_records = [{"abstract": abstract, "title": question} for abstract in abstracts]
    results = [
        each.to_dict()
        for each in bottomline.summarise(f"Does zinc {question}", given_records, method=method, explain=True)
    ]
    brief = bottomline.ask(f"Does zinc {question}", given_records).to_dict()
    assert len(results) == len(abstracts) == len(brief["studies"]) + len(brief["excluded"])
    json.dumps([results, brief], allow_nan=False, ensure_ascii=False).encode()
    for result in results:
        assert all(
            result[span.get("field", "abstract")][span["start"] : span["end"]] == span["text"] for span in spans(result)
        )


def test_records_dictionaries_and_strings_are_alike():
    forms = [ABSTRACT, {"abstract": ABSTRACT, "unknown": 1}, Record(abstract=ABSTRACT)]
    first, *others = bottomline.summarise(QUESTION, forms)
    assert others == [first, first] == list(bottomline.summarise(QUESTION, ABSTRACT)) * 2


def test_a_summary_does_not_depend_on_its_batch(records):
    together = list(bottomline.summarise(examples.QUESTION, records * 40))
    assert together[-6:] == [next(bottomline.summarise(examples.QUESTION, [record])) for record in records]


def test_a_records_own_question_wins():
    (found,) = bottomline.summarise("Does surgery help?", [{"abstract": ABSTRACT, "question": QUESTION}])
    assert (found.asked, found.on_topic) == (QUESTION, True)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"id": 7, "pmid": 8}, "7"),
        ({"pmid": 8.0, "doi": "10.5555/x"}, "8"),
        ({"pmid": math.nan, "doi": "https://doi.org/10.5555/x"}, "10.5555/x"),
    ],
)
def test_ids(fields, expected):
    assert Record(**fields).id == expected


@pytest.mark.parametrize(
    ("abstract", "status"),
    [
        (None, "no_abstract"),
        ("  ", "no_abstract"),
        (["no text"], "unreadable"),
        ("x" * (limits.ABSTRACT_CHARACTERS + 1), "unreadable"),
        ("It fell. " * (limits.ABSTRACT_SENTENCES + 1), "too_long"),
    ],
    ids=range(5),
)
def test_keys_are_always_there(abstract, status):
    result = summary(abstract).to_dict()
    assert (result["status"], result["sentences"], result["on_topic"], result["study"]["design"]) == (
        status,
        [],
        None,
        None,
    )


@pytest.mark.parametrize("arguments", [("", []), ("Why?", [], 0), ("Why?", [], 3, "magic")])
def test_wrong_arguments_fail_at_the_call(arguments):
    with pytest.raises(bottomline.BottomlineError):
        bottomline.summarise(*arguments)


def test_records_read_before_a_failure_still_come_out():
    def failing():
        yield ABSTRACT
        raise OSError

    found = []
    with pytest.raises(OSError):
        found.extend(bottomline.summarise(QUESTION, failing()))
    assert len(found) == 1


def test_results_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        summary(ABSTRACT).abstract = "other"


def test_no_connection_is_opened(monkeypatch, records, tmp_path):
    monkeypatch.setattr(socket, "socket", None)
    with bottomline.Library(tmp_path) as library:
        library.add(records)
        assert bottomline.ask(examples.QUESTION, library.search(examples.QUESTION)).verdict == "yes"
