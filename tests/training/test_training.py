import itertools
import json
import shutil

import numpy as np
import pytest
from support import made_up
from support.commands import run

import bottomline
from bottomline.evaluation.corpus import read_examples
from bottomline.models import store
from bottomline.selection.qspec.systems import OF_2012
from bottomline.training.lattice import coordinate_ascent
from bottomline.training.qspec_weights import Search
from bottomline.training.summaries import Summarised

ROWS = list(made_up.examples(48))


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "examples.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in ROWS), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def model(corpus):
    assert run("train", corpus, "-o", corpus.parent / "model").returncode == 0
    return corpus.parent / "model"


@pytest.mark.parametrize("method", ["bottomline", "qspec", "qspec-regression", "fastsum"])
def test_a_trained_model_learns_its_examples(model, method):
    summaries = bottomline.summarise(None, ROWS, method=method, model=model)
    assert all(row["summary"] in made_up.quotes(summary) for row, summary in zip(ROWS, summaries, strict=True))


def test_training_again_gives_the_same_bytes(corpus, model, tmp_path):
    run("train", corpus, "-o", tmp_path)
    assert (tmp_path / "arrays.npz").read_bytes() == (model / "arrays.npz").read_bytes()


def exhaustive_and_climbed(examples):
    examples = Summarised(examples)
    rows = np.flatnonzero(examples.batch.layout.counts >= 3)
    search = Search(
        examples,
        store.bundled("selection"),
        OF_2012,
        rows,
        np.array([examples.alignments[row].ideal() for row in rows]),
    )
    steps = (0, 0.5, 1)

    def rouge(point):
        return search.measure(point)["rouge"].mean()

    return max(map(rouge, itertools.product(steps, repeat=6))), rouge(coordinate_ascent(rouge, 6, steps))


def test_the_climb_finds_the_optimum_of_a_small_lattice(corpus):
    exhaustive, climbed = exhaustive_and_climbed(read_examples(corpus, "all"))
    assert climbed == exhaustive


def test_the_climb_finds_it_on_the_real_corpus_too(data):
    exhaustive, climbed = exhaustive_and_climbed(read_examples(data / "ebmsum", "train"))
    assert climbed == exhaustive


def test_evaluate(corpus, model, tmp_path):
    (perfect := tmp_path / "perfect.jsonl").write_text(run("evaluate", corpus, "--export").stdout, encoding="utf-8")
    done = run(
        "evaluate", corpus, "--model", model, "--summaries", perfect, "--plot", tmp_path / "plot.svg", "-f", "json"
    )
    report = json.loads(done.stdout)
    scores = {row["system"]: row["rouge_l"][0] for row in report["systems"]}
    assert scores[str(perfect)] == 1 > scores["ideal"] >= scores["qspec"] > scores["random"]
    assert len(report["ablations"]) == 14
    assert "fitted on 24 of these 24 questions" in done.stderr
    assert "last-three" in (tmp_path / "plot.svg").read_text(encoding="utf-8")
    unseen = run("evaluate", corpus)
    assert ("Signature: bottomline:" in unseen.stdout, unseen.stderr) == (True, "")


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"question": "Why?", "abstract": "No."}', "line 1: 'summary' is missing"), (json.dumps(ROWS[0]), "at least 10")],
)
def test_bad_examples(tmp_path, content, message):
    (path := tmp_path / "bad.jsonl").write_text(content, encoding="utf-8")
    done = run("train", path, "-o", tmp_path / "model")
    assert (done.returncode, message in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("arrays.npz", lambda content: content[:-9], "damaged"),
        ("card.json", lambda content: content[:9], "damaged"),
        ("card.json", lambda content: content.replace(b'"format_version": 1', b'"format_version": 2'), "Upgrade"),
    ],
)
def test_a_damaged_or_newer_model(model, tmp_path, name, change, message):
    copy = shutil.copytree(model, tmp_path / "copy")
    (copy / name).write_bytes(change((copy / name).read_bytes()))
    with pytest.raises(bottomline.BottomlineError, match=message):
        bottomline.summarise("Why?", [], model=copy)


def test_bundled_models_never_saw_the_test_questions(data):
    from bottomline.evaluation.corpus import question_key

    seen = set(store.bundled("selection").card["questions"].split())
    assert {question_key(example.question) for example in read_examples(data / "ebmsum", "train")} == seen
    assert not {question_key(example.question) for example in read_examples(data / "ebmsum", "test")} & seen
