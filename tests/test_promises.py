"""What programs and stored files rely on. Entries may be added here, but never changed or removed."""

import inspect
import json
import shutil
from pathlib import Path

import click
import pytest
from support import made_up
from support.commands import run

import bottomline
from bottomline import examples
from bottomline.cli.main import app
from bottomline.reports.formats import FORMATS
from bottomline.search.finding import Finder
from bottomline.selection.methods import METHODS
from bottomline.web.server import create_app

STORED = Path(__file__).parent / "stored" / "version-1"
READING = "--input-format --column"
WRITING = "--format -f --output -o"
FLAGS = {
    "summarise": f"--question -q --sentences -n {WRITING} --method --model --explain --jobs -j {READING} --strict "
    "--example",
    "ask": f"--library --source --query --pmids --since --limit --semantic --no-cache {WRITING} {READING} --strict "
    "--example",
    "library add": READING,
    "library search": f"--limit --since --semantic {WRITING}",
    "library info": "",
    "library remove": "",
    "serve": "--library --host --port --token --semantic --offline",
    "mcp": "--library --semantic --offline",
    "batch": f"{WRITING} --question -q --questions --sentences -n --method --model --jobs -j --engine --address",
    "train": "--output -o --split --objective",
    "evaluate": "--split --model --summaries --plot --format -f --seed --export",
    "vocabulary": "--output -o --mesh --umls",
}
PARAMETERS = {
    bottomline.read: "source format columns",
    bottomline.summarise: "question records n method model explain",
    bottomline.ask: "question records",
    bottomline.Library: "path create",
    bottomline.Library.add: "self records",
    bottomline.Library.add_file: "self path format columns",
    bottomline.Library.remove: "self ids",
    bottomline.Library.search: "self question limit since semantic",
}
RECORD = "id title abstract pmid doi year journal authors publication_types mesh retracted question columns problem"
SENTENCE = "text start end section roles score"


def has(found, promised):
    return set(promised.split()) <= set(found)


def test_names():
    assert has(bottomline.__all__, "BottomlineError Brief Library Record Summary ask read summarise summarize")
    assert all(callable(getattr(bottomline, name)) for name in bottomline.__all__)
    assert has(FORMATS, "text json jsonl csv xlsx markdown html ris")
    assert has(
        METHODS, "bottomline qspec qspec-2012 qspec-regression qspec-2012-published naive-bayes fastsum sumbasic"
    )
    assert has(
        METHODS,
        "position-independent position-independent-2012 last-outcomes all-outcomes first-three last-three random",
    )


@pytest.mark.parametrize("call", PARAMETERS, ids=lambda call: call.__name__)
def test_parameters(call):
    promised = PARAMETERS[call].split()
    assert list(inspect.signature(call).parameters)[: len(promised)] == promised


@pytest.mark.parametrize("name", FLAGS)
def test_flags(name):
    command = app
    for word in name.split():
        command = command.commands[word]
    assert has(
        [flag for option in command.params if isinstance(option, click.Option) for flag in option.opts], FLAGS[name]
    )


def test_routes():
    schema = create_app(Finder()).openapi()
    assert has(schema["paths"], "/v1/summarise /v1/ask /v1/upload /v1/health")
    bodies = schema["components"]["schemas"]
    assert has(bodies["SummariseRequest"]["properties"], "question records n method explain format")
    assert has(bodies["AskRequest"]["properties"], "question records source query pmids since limit format")


def test_fields(records):
    brief = bottomline.ask(examples.QUESTION, records).to_dict()
    summary = brief["studies"][0]
    study = summary["study"]
    assert has(brief, "question question_types bottom_line verdict sides grade studies excluded search notice")
    assert has(brief["bottom_line"][0], f"{SENTENCE} record_id")
    assert has(brief["grade"], "letter reason")
    assert has(brief["excluded"][0]["record"], RECORD)
    assert has(brief["search"], "source query translation date found retrieved included excluded")
    assert has(summary, f"{RECORD} asked status on_topic sentences study explanation")
    assert has(summary["sentences"][0], SENTENCE)
    assert has(study, "design sample_size population interventions outcomes effects direction side")
    assert has(study, "design_span sample_size_span direction_span side_span")
    assert has(study["effects"][0], "measure value unit low high level p span outcome sentence")
    assert has(study["sample_size_span"], "text start end field")


def test_a_library_of_version_1(tmp_path):
    with bottomline.Library(shutil.copytree(STORED / "library", tmp_path / "library"), create=False) as library:
        (record,) = library.search("zinc")
        assert (len(library), record.pmid, record.year, record.abstract) == (1, "101", 2021, made_up.ABSTRACT)
        assert library.add([record]).unchanged == 1


@pytest.mark.parametrize("method", ["bottomline", "qspec", "qspec-2012", "qspec-regression", "fastsum"])
def test_a_model_of_version_1(method):
    rows = list(made_up.examples(6))
    summaries = bottomline.summarise(None, rows, method=method, model=STORED / "model")
    assert all(row["summary"] in made_up.quotes(summary) for row, summary in zip(rows, summaries, strict=True))


def test_batch_output_of_version_1(tmp_path):
    output = shutil.copytree(STORED / "batch", tmp_path / "batch")
    (shard,) = output.glob("part-*")
    assert [record.abstract for record in bottomline.read(shard)] == [made_up.ABSTRACT]
    # Its manifest is understood well enough to tell what differs.
    assert "other settings (questions" in run("batch", examples.RECORDS, "-q", "Another?", "-o", output).stderr
    assert json.loads(shard.read_bytes())["position"] == 1


def test_a_model_of_version_1_serves_every_method():
    for method in METHODS:
        (summary,) = bottomline.summarise(made_up.QUESTION, made_up.ABSTRACT, method=method, model=STORED / "model")
        assert summary.sentences
