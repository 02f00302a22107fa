import contextlib
import gzip
import io
import json
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from support import made_up
from support.made_up import ABSTRACT, exports, read

import bottomline
from bottomline import BottomlineError, limits

EXPORTS = exports()


def archive(name):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as packed:
        packed.writestr(name, "x")
    return written.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7 ...", "a PDF"),
        (archive("word/document.xml"), "a Word document"),
        (archive("articles.csv"), "a ZIP archive"),
        (b"<!DOCTYPE html><html><body>502</body></html>", "a web page"),
        (b'<?xml version="1.0"?><feed/>', r"XML \(<feed>\)"),
        (b" \n", "empty"),
        (b"\0\1\2\3" * 50, "binary"),
        (made_up.workbook([["Title"], ["x"]])[:300], "damaged"),
        (b"[" * 50_000, "nested deeper"),
        (gzip.compress(b"a" * 60_000_000), "expands more than|limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_export_is_named(content, cause):
    with pytest.raises(BottomlineError, match=cause):
        read(content)


@pytest.mark.parametrize("format", sorted(EXPORTS.keys() - {"tsv"}))  # a cut in an unquoted last cell leaves no trace
def test_a_truncated_file_gives_its_whole_records_and_says_so(format):
    text, found = EXPORTS[format], []
    with pytest.raises(BottomlineError, match="truncated"):
        found.extend(bottomline.read(io.BytesIO(text[: text.rindex("Ferritin") + 4].encode())))
    assert [record.abstract for record in found] == [ABSTRACT, None]
    assert "ends in the middle" in found[1].problem


def test_truncated_gzip():
    packed, found = gzip.compress(exports([str(pmid) for pmid in range(1, 400)])["ris"].encode()), []
    with pytest.raises(BottomlineError, match="truncated"):
        found.extend(bottomline.read(io.BytesIO(packed[: len(packed) // 2])))
    assert len(found) > 50
    assert {record.abstract for record in found} <= {ABSTRACT, None}


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (
            made_up.pubmed_set(
                made_up.pubmed_article(1),
                made_up.pubmed_article(2).replace("Ferritin", "A & B"),
                made_up.pubmed_article(3),
            ),
            5,
        ),
        ('{"abstract": "One."}\n{"abstract": \n{"abstract": "Three."}\n', 2),
        ('{"abstract": "One."}\n{"abstract": "Two.", "year": {"a": 1}}\n{"abstract": "Three."}\n', 2),
        ("Title,Abstract\nOne,Yes.\nTwo,Yes, and more.\nThree,Yes.\n", 3),
        ("@article{a,\n title={One}}\n@article{b,\n title={Two\n@article{c,\n title={Three}}\n", 3),
        (json.dumps(["One.", "x" * (limits.ABSTRACT_CHARACTERS + 1), "Three."], indent=1), 3),
    ],
    ids=range(6),
)
def test_a_broken_record_is_named_and_the_rest_go_on(content, line):
    before, broken, after = read(content)
    assert (before.problem, after.problem) == (None, None)
    assert broken.problem.startswith(f"input, line {line}: ")


def test_xml_loads_no_entity(tmp_path, replay):
    (secret := tmp_path / "secret").write_text("SECRET", encoding="utf-8")
    doctype = f'<!DOCTYPE x SYSTEM "{replay.address}/a.dtd" [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    (record,) = read(
        f"{doctype}<PubmedArticleSet>{made_up.pubmed_article(1).replace('Ferritin', '&e;')}</PubmedArticleSet>"
    )
    assert "Entity 'e' not defined" in record.problem
    assert not replay.requests


def test_a_stray_cell_is_refused_before_the_sheet_is_laid_out():
    written = io.BytesIO()
    with xlsxwriter.Workbook(written) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Title")
        sheet.write(1_000_000, 16_000, "x")
    with pytest.raises(BottomlineError, match="spans more than"):
        read(written.getvalue())


def test_a_record_across_the_edge_of_a_chunk():
    pmids = [str(pmid) for pmid in range(1, 1500)]
    assert [record.pmid for record in read(exports(pmids)["pubmed-xml"])] == pmids


@pytest.mark.parametrize("format", EXPORTS)
@given(
    edits=st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 40), st.text('\n\t ,;"{}[]<>/&%@\\-:.=aé0\0', max_size=5)), max_size=4
    )
)
def test_a_damaged_export_never_crashes_and_quotes_stay_verbatim(format, edits):
    text = EXPORTS[format]
    for share, removed, inserted in edits:
        at = int(share * len(text))
        text = text[:at] + inserted + text[at + removed :]
    with contextlib.suppress(BottomlineError):
        for summary in bottomline.summarise(made_up.QUESTION, bottomline.read(io.BytesIO(text.encode()))):
            assert all(summary.abstract[each.start : each.end] == each.text for each in summary.sentences)
