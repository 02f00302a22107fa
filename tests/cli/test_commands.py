import json
import os
import signal
import subprocess
import sys

import pytest
from support import commands, made_up
from support.commands import run
from support.made_up import QUESTION

import bottomline
from bottomline import examples

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")


@pytest.fixture
def folder(tmp_path):
    lines = [json.dumps({"abstract": made_up.ABSTRACT}), json.dumps({"title": "Only a title"}), "{broken}"]
    (tmp_path / "mixed.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (tmp_path / "cut.ris").write_text(made_up.exports()["ris"][:-60], encoding="utf-8")
    (tmp_path / "titles.csv").write_text("PMID,Title\n1,One\n2,Two\n", encoding="utf-8")
    (tmp_path / "many.jsonl").write_text(
        "".join(json.dumps(row) + "\n" for row in made_up.examples(700)), encoding="utf-8"
    )
    return tmp_path


def test_json_is_the_librarys(records):
    expected = [summary.to_dict() for summary in bottomline.summarise(examples.QUESTION, records)]
    assert json.loads(run("summarize", "--example", "-f", "json").stdout) == expected


def test_standard_input_in_an_ascii_locale():
    done = run(
        "summarise", "-q", QUESTION, "-n", 9, stdin=made_up.RUN_IN, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0"
    )
    assert "• Ferritin rose by 9 µg/L." in done.stdout
    assert "\x1b" not in done.stdout


def test_every_record_is_accounted_for(folder):
    done = run("summarise", "-q", QUESTION, "mixed.jsonl", cwd=folder)
    assert done.stderr.splitlines()[0].startswith("Warning: mixed.jsonl, line 3: not valid JSON")
    assert (done.returncode, done.stderr.splitlines()[-1]) == (
        0,
        "3 read: 1 summarised, 1 without abstract, 1 unreadable",
    )


def test_a_truncated_file_gives_what_it_holds(folder):
    done = run("summarise", "-q", QUESTION, "cut.ris", "-o", "out.json", cwd=folder)
    assert (done.returncode, "truncated" in done.stderr) == (1, True)
    assert [row["status"] for row in json.loads((folder / "out.json").read_bytes())] == ["ok", "unreadable"]


def test_strict_stops_and_leaves_the_old_output(folder):
    (folder / "out.csv").write_bytes(b"old")
    before = set(folder.iterdir())
    assert (
        run(
            "summarise", "-q", QUESTION, "many.jsonl", "mixed.jsonl", "--strict", "-o", "out.csv", cwd=folder
        ).returncode
        == 1
    )
    assert ((folder / "out.csv").read_bytes(), set(folder.iterdir())) == (b"old", before)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["summarise", "-q", "Why?", "titles.csv"], 0, "choose Save, then the format PubMed"),
        (["summarise", "-q", " ", "titles.csv"], 2, "The question is empty"),
        (["summarise", "titles.csv"], 2, "Ask one with -q"),
        (["summarise", "-q", "x" * 2001, "titles.csv"], 2, "the limit is 2,000"),
        (["summarise", "-q", "Why?", "nope.ris"], 1, "no such file"),
        (["summarise", "-q", "Why?", "titles.csv", "-o", "./titles.csv"], 2, "also an input"),
        (["summarise", "--example", "-o", "out.docx"], 2, "no report format"),
        (["summarise", "--example", "-o", "nope/out.csv"], 1, "no folder"),
        (["summarise", "--example", "--method", "magic"], 2, "Choose from"),
        (["summarise", "--example", "--model", "nope"], 1, "bottomline train"),
        (["ask", "Why?", "titles.csv", "--source", "pubmed"], 2, "one source"),
        (["ask", "cut.ris", "titles.csv"], 2, "The question comes first"),
        (["ask", "Does zinc work?"], 1, "work offline"),
        (["library", "info", "nope"], 1, "no library"),
        (["serve", "--host", "0.0.0.0"], 2, "needs a token"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_messages(folder, arguments, status, message):
    done = run(*arguments, cwd=folder)
    assert (done.returncode, message in done.stderr) == (status, True), done.stderr


def test_two_cores_give_the_same_bytes(folder):
    one, two = (run("summarise", "many.jsonl", "-f", "jsonl", "--jobs", jobs, cwd=folder).stdout for jobs in (1, 2))
    assert one == two
    assert one.count("\n") == 700


def test_ask_searches_pubmed_when_nothing_is_named(replay):
    done = run("ask", QUESTION)
    assert "Zinc reduced cough in children.” [1]" in done.stdout
    assert f"Query: {replay.requests[0]['term']}" in done.stdout


def test_library_commands(tmp_path):
    assert "6 added" in run("library", "add", tmp_path, examples.RECORDS).stderr
    assert "1 removed" in run("library", "remove", tmp_path, "made-up-1").stderr
    assert "Records: 5" in run("library", "info", tmp_path).stdout
    assert "calf injuries" in run("library", "search", tmp_path, "runners").stdout
    assert (
        json.loads(run("ask", examples.QUESTION, "--library", tmp_path, "-f", "json").stdout)["search"]["included"] == 3
    )


@posix_only
@pytest.mark.parametrize(
    "stop", [lambda process: process.stdout.close(), lambda process: process.send_signal(signal.SIGINT)]
)
def test_a_closed_pipe_and_ctrl_c_end_quietly(folder, stop):
    with commands.start(
        "summarise", *[folder / "many.jsonl"] * 20, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        stop(process)
        if not process.stdout.closed:
            process.stdout.read()
        assert process.stderr.read().strip() in (b"", b"Aborted!")
        assert process.wait() != 0


@posix_only
def test_colour_on_a_terminal():
    ours, theirs = os.openpty()
    with commands.start("ask", "--example", stdout=theirs, env={**os.environ, "TERM": "xterm", "NO_COLOR": ""}):
        assert b"\x1b[1m" in os.read(ours, 100_000)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import bottomline.cli.main", "numpy"),
        (
            "import bottomline; list(bottomline.summarise('Why?', 'It fell.'))",
            "sklearn scipy httpx pydantic tantivy bottomline.training",
        ),
    ],
)
def test_nothing_heavy_is_imported_before_it_is_needed(code, unwanted):
    modules = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    ).split()
    assert not set(unwanted.split()) & set(modules)


@pytest.mark.parametrize(
    ("module", "arguments", "extra"), [("mcp", ["mcp"], "mcp"), ("sklearn", ["train", "x", "-o", "y"], "train")]
)
def test_a_missing_extra_names_its_command(module, arguments, extra):
    code = f"import sys; sys.modules[{module!r}] = None; from bottomline.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert f'pip install ".[{extra}]"' in done.stderr
