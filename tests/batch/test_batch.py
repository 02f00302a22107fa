import json

import pytest
from support import commands
from support.commands import run
from support.made_up import QUESTION
from support.shards import rows, shards, write_inputs

from bottomline import examples


def test_killed_and_run_again_it_has_each_record_once(tmp_path):
    inputs, output = write_inputs(tmp_path / "in", [6500, 10]), tmp_path / "out"
    arguments = ("batch", inputs, "-q", QUESTION, "-o", output)
    with commands.start(*arguments) as process:
        commands.wait_for(lambda: shards(output), process)
        process.kill()
    written = {path: path.stat().st_mtime_ns for path in output.glob("part-*")}
    assert len(written) < 5
    assert run(*arguments, "--jobs", 2).returncode == 0
    assert [row["id"] for row in rows(output)] == [
        f"{file}-{at}" for file, size in enumerate([6500, 10]) for at in range(size)
    ]
    assert all(path.stat().st_mtime_ns == modified for path, modified in written.items())
    assert not list(output.glob("*.partial"))


def test_many_questions_and_one_bad_file(tmp_path):
    inputs, output = write_inputs(tmp_path / "in", [2, 2]), tmp_path / "out"
    (inputs / "0.jsonl").write_bytes(b"%PDF-1.7")
    (questions := tmp_path / "questions.txt").write_text("One?\r\n\r\nTwo?\r\n", encoding="utf-16")
    arguments = ("batch", inputs, "--questions", questions, "-o", output)
    done = run(*arguments)
    assert (done.returncode, "0.jsonl: it is a PDF" in done.stderr) == (1, True)
    assert [(row["asked"], row["position"]) for row in rows(output)] == [
        ("One?", 1),
        ("One?", 2),
        ("Two?", 1),
        ("Two?", 2),
    ]
    (inputs / "0.jsonl").write_text('{"abstract": "Mended."}\n', encoding="utf-8")
    assert (run(*arguments).returncode, len(rows(output))) == (0, 6)


@pytest.mark.parametrize(("change", "named"), [(["-q", "Another?"], "questions"), (["--method", "qspec"], "method")])
def test_it_refuses_to_mix_settings(tmp_path, change, named):
    arguments = ("batch", examples.RECORDS, "-q", QUESTION, "-o", tmp_path)
    run(*arguments)
    before, done = shards(tmp_path), run(*arguments, *change)
    assert (done.returncode, f"other settings ({named})" in done.stderr, shards(tmp_path)) == (1, True, before)


def test_it_refuses_another_model(tmp_path):
    arguments = ("batch", examples.RECORDS, "-q", QUESTION, "-o", tmp_path)
    run(*arguments)
    manifest = json.loads((tmp_path / "_manifest.json").read_bytes())
    manifest["settings"]["model"] = "another"
    (tmp_path / "_manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    assert "other settings (model)" in run(*arguments).stderr


def test_parquet_holds_what_json_lines_does(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet", reason="needs the parquet extra")
    for format in ("parquet", "jsonl"):
        run("batch", examples.RECORDS, "-q", examples.QUESTION, "-o", tmp_path / format, "-f", format)
    assert parquet.read_table(tmp_path / "parquet").to_pylist(maps_as_pydicts="strict") == rows(tmp_path / "jsonl")
