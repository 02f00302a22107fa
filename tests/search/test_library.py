import json
import shutil
import sqlite3
import subprocess
import sys
import threading

import pytest
from support import commands, made_up

from bottomline import BottomlineError, Library


@pytest.fixture
def library(tmp_path, records):
    with Library(tmp_path / "library") as library:
        library.add(records)
        yield library


def found(library, question, **options):
    return [record.id for record in library.search(question, **options)]


def many(count):
    return (
        {"id": f"n{number}", "abstract": f"Made-up note {number} on gout. {made_up.ABSTRACT}"}
        for number in range(count)
    )


def test_search_gives_whole_records_best_first(library, records):
    assert library.search("Should runners stretch?")[0] == records[5]
    assert found(library, "fictamab", since=2025) == ["made-up-2"]
    assert len(found(library, "fictamab", limit=2)) == 2
    assert found(library, 'title:"nothing* AND (xyzzy') == []


def test_search_knows_synonyms(library):
    library.add([{"id": "mi", "abstract": "Myocardial infarction was rare."}])
    assert found(library, "heart attack")[0] == "mi"


def test_adding_again_changes_nothing_and_a_revision_replaces(library, records):
    assert (library.add(records).unchanged, len(library)) == (6, 6)
    assert library.add([{"id": "made-up-6", "abstract": "Gout hurts."}]).replaced == 1
    assert (found(library, "gout"), found(library, "runners")) == (["made-up-6"], [])


def test_a_poorer_copy_erases_neither_abstract_nor_retraction(library):
    library.add(
        [
            {"pmid": "7", "abstract": "Gout hurts.", "retracted": True},
            {"pmid": "7", "title": "Gout", "retracted": False},
        ]
    )
    (record,) = library.search("gout")
    assert (record.abstract, record.retracted) == ("Gout hurts.", True)


def test_deletions(library, tmp_path):
    path = tmp_path / "update.xml"
    deletion = "<DeleteCitation><PMID>1</PMID></DeleteCitation>"
    path.write_text(
        made_up.pubmed_set(made_up.pubmed_article(1), made_up.pubmed_article(2), deletion), encoding="utf-8"
    )
    assert library.add_file(path).removed == 1
    assert found(library, "zinc") == ["2"]
    assert library.remove(["2", "no such id"]) == 1
    assert found(library, "zinc") == []


@pytest.mark.parametrize("damage", [shutil.rmtree, lambda folder: (folder / "meta.json").write_bytes(b"{")])
def test_the_index_is_rebuilt(library, damage):
    damage(next(library.path.glob("search-index*")))
    assert found(Library(library.path), "runners") == ["made-up-6"]


def test_a_database_restored_from_a_backup_gets_its_own_index(library, tmp_path):
    shutil.copy(library.path / "records.sqlite", tmp_path / "backup")
    library.remove(["made-up-6"])
    shutil.copy(tmp_path / "backup", library.path / "records.sqlite")
    assert found(Library(library.path), "runners") == ["made-up-6"]


def test_searching_during_an_add(library):
    seen = []

    def slowly():
        yield from many(2500)
        searcher = threading.Thread(target=lambda: seen.extend(found(Library(library.path), "runners")))
        searcher.start()
        searcher.join(60)

    library.add(slowly())
    assert seen == ["made-up-6"]


def test_a_kill_in_mid_add(library):
    with commands.start("library", "add", library.path, "-", stdin=subprocess.PIPE) as adding:
        adding.stdin.writelines(json.dumps(row).encode() + b"\n" for row in many(12_000))
        commands.wait_for(lambda: len(library) > 6, adding)
        adding.kill()
        adding.stdin.raw.close()
    assert found(library, "runners") == ["made-up-6"]
    assert len(found(library, "gout", limit=20_000)) == len(library) - 6
    library.add(many(12_000))
    assert len(library) == 12_006


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files, which needs POSIX")
def test_a_full_disk(library, tmp_path):
    import resource

    (path := tmp_path / "many.json").write_text(json.dumps(list(many(9000))), encoding="utf-8")
    done = subprocess.run(
        [*commands.COMMAND, "library", "add", library.path, path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Free some space" in done.stderr) == (1, True)
    assert found(library, "runners") == ["made-up-6"]
    assert len(found(library, "gout", limit=20_000)) == len(library) - 6 < 9000


def test_what_is_no_library(library, tmp_path):
    with pytest.raises(BottomlineError, match="There is no library"):
        Library(tmp_path / "typo", create=False)
    connection = sqlite3.connect(library.path / "records.sqlite")
    connection.execute("PRAGMA user_version = 99")
    connection.close()
    with pytest.raises(BottomlineError, match="Upgrade"):
        Library(library.path)
    (library.path / "records.sqlite").write_bytes(b"x" * 5000)
    with pytest.raises(BottomlineError, match="not a database"):
        Library(library.path)


def test_two_sheets_numbered_from_one(library):
    rows = [
        made_up.read(f"id,title,abstract\n1,{title},It helped.\n")[0] for title in ("Zinc for cough", "Ice for gout")
    ]
    assert (library.add(rows).added, library.add(rows).unchanged) == (2, 2)


@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_known_by_its_doi_shares_the_retraction(library, order):
    library.add(
        [{"doi": "10.5555/A", "title": "Gout"}, {"doi": "10.5555/a", "pmid": "7", "retracted": True, "title": "Gout"}][
            ::order
        ]
    )
    assert [(record.pmid, record.retracted) for record in library.search("gout")] == [("7", True)]
    assert library.remove(["https://doi.org/10.5555/a"]) == 1
