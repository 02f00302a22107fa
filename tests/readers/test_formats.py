import csv
import gzip
import json

import pytest
from support import made_up
from support.made_up import ABSTRACT, TITLE, exports, read

import bottomline

EXPORTS = exports()
SAVED_AS = {
    "plain": str.encode,
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}
EXPECTED = [(pmid, TITLE, 2021, ABSTRACT) for pmid in ("101", "102")]


def essentials(records):
    return [(record.pmid, record.title, record.year, record.abstract) for record in records]


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("format", EXPORTS)
def test_the_same_articles_in_every_format(format, saved):
    assert essentials(read(SAVED_AS[saved](EXPORTS[format]))) == EXPECTED


@pytest.mark.parametrize("write", [made_up.workbook, made_up.table, lambda rows: made_up.table(rows, ";")])
def test_a_table_with_a_preamble_and_empty_rows(write):
    rows = [["Search: zinc, cough"], [], [" TITLE ", "pmid", "Publication_Year", "Abstract Note", "Mine"]]
    rows += [[TITLE, 101, "3 Mar 2021", ABSTRACT, "keep"], ["", "", ""], [TITLE, "PMID: 102", 2021.0, ABSTRACT, ""]]
    records = read(write(rows))
    assert essentials(records) == EXPECTED
    assert records[0].columns["Mine"] == "keep"


def test_columns_can_be_named_and_the_format_forced():
    content = made_up.table([["Name", "Body"], ["A trial", "Pain fell."]])
    assert read(content, columns={"abstract": "body", "title": "Name"})[0].abstract == "Pain fell."
    with pytest.raises(bottomline.BottomlineError, match=r"found: Name, Body.*--column"):
        read(content, format="csv")
    with pytest.raises(bottomline.BottomlineError, match="no records in the format 'ris'"):
        read(content, format="ris")


@pytest.mark.parametrize(
    ("content", "retracted"),
    [
        (made_up.pubmed_set(made_up.pubmed_article(1, types=["Retracted Publication"])), True),
        (made_up.pubmed_set(made_up.pubmed_article(1, types=["Published Erratum"])), False),
        (made_up.pubmed_set(made_up.pubmed_article(1, types=["Retraction of Publication"])), False),
        ("PMID- 1\nTI  - A trial.\nRIN - Made-Up Med. 2020. PMID: 2\n", True),
        ("PMID- 1\nTI  - A trial.\nEIN - Made-Up Med. 2020. PMID: 2\n", False),
        ("TY  - JOUR\nTI  - A trial\nN1  - Journal Article\nRetracted Publication\nER  - \n", True),
        ("TY  - JOUR\nTI  - RETRACTED: A trial\nER  - \n", True),
        ("TY  - JOUR\nTI  - Retracted nipples and feeding\nER  - \n", None),
        ("Title,Document Type\nA trial,Retracted\n", True),
        ("Title,Abstract\nA trial (Retracted article. See vol. 3),\n", True),
        (
            "1. Made-Up Med. 2020;1:2.\n\nA trial.\n\nNobody A.\n\nRetraction in\n    Made-Up Med. 2021.\n\nIt "
            "works.\n\nPMID: 1\n",
            True,
        ),
        (
            json.dumps(
                {
                    "source": "MED",
                    "id": "1",
                    "pubYear": "2020",
                    "commentCorrectionList": {"commentCorrection": [{"type": "Retraction in"}]},
                }
            ),
            True,
        ),
    ],
)
def test_retraction(content, retracted):
    assert [record.retracted for record in read(content)] == [retracted]


def test_another_databases_accession_number_is_no_pmid():
    assert read("TY  - JOUR\nTI  - A trial\nAN  - 17640450\nDP  - EBSCOhost\nDB  - aph\nER  - \n")[0].pmid is None


@pytest.mark.parametrize("text", ["憾刊掺茨", "Неде Минепу", "43 ℃ ✅", "é"])
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert read(EXPORTS["medline"].replace("Ferritin", text))[0].abstract == ABSTRACT.replace("Ferritin", text)


@pytest.mark.parametrize("format", ["ris", "medline"])
@pytest.mark.parametrize("retyped", ["AB  – ", "AB\xa0\xa0-\xa0"])
def test_a_tag_that_a_word_processor_changed(format, retyped):
    assert essentials(read(EXPORTS[format].replace("AB  - ", retyped))) == EXPECTED


def test_mathml_keeps_its_exponent():
    math = "<mml:math><mml:msup><mml:mn>10</mml:mn><mml:mn>3</mml:mn></mml:msup></mml:math>"
    article = made_up.pubmed_article(1, [("RESULTS", "It fell to X.")]).replace("X.", f"{math}.")
    assert read(made_up.pubmed_set(article))[0].abstract == "RESULTS: It fell to 10³."


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        (f"{TITLE}\n\n{ABSTRACT}", [(TITLE, ABSTRACT)]),
        (f"{TITLE}\n{ABSTRACT}", [(TITLE, ABSTRACT)]),
        (ABSTRACT.replace("\n", "\n\n"), [(None, ABSTRACT)]),
        (f"{ABSTRACT}\n\n{ABSTRACT}", [(None, ABSTRACT)] * 2),
        (f"{TITLE}\n\n{ABSTRACT}\n\n{TITLE}\n\n{ABSTRACT}", [(TITLE, ABSTRACT)] * 2),
        (f"{TITLE}\n{ABSTRACT}\n\n{TITLE}\n{ABSTRACT}", [(TITLE, ABSTRACT)] * 2),
        ("Pain fell.\n---\nCough eased.", [(None, "Pain fell."), (None, "Cough eased.")]),
    ],
)
def test_pasted_text(pasted, expected):
    assert [(record.title, record.abstract) for record in read(pasted)] == expected


def test_a_folder_gives_its_good_files_before_naming_the_bad(tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.7")
    (tmp_path / "b.ris").write_text(EXPORTS["ris"], encoding="utf-8")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    found = []
    with pytest.raises(bottomline.BottomlineError, match=r"a\.pdf: it is a PDF"):
        found.extend(bottomline.read(tmp_path))
    assert essentials(found) == EXPECTED


def test_real_exports_are_read_whole(data):
    with (data / "exports" / "MANIFEST.tsv").open(encoding="utf-8") as manifest:
        for row in csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE):
            records = list(bottomline.read(data / "exports" / row["file"]))
            assert [record.problem for record in records] == [None] * int(row["records"]), row["file"]
            assert sum(bool(record.abstract) for record in records) >= int(row["with_abstract"]), row["file"]


@pytest.mark.parametrize(
    "lines",
    [
        "PM  - 31234567 [http://www.ncbi.nlm.nih.gov/pubmed/?term=31234567]\nM3  - Retracted Publication",
        "N1  - Publication Type: journal article; retracted publication. PMID: NLM31234567.",
        "AN  - 2212345678; 31234567\nDB  - MEDLINE\nN1  - Retracted Publication",
    ],
)
def test_vendors_habits_in_ris(lines):
    (record,) = read(f"TY  - JOUR\nTI  - A trial\n{lines}\nER  - \n")
    assert (record.pmid, record.retracted) == ("31234567", True)


def test_latex_in_bibtex():
    abstract = r"Risk was $10^{-3}$ in 5~mg at 10$^{9}$/L, 40% and $p<0.05$. It cost $20 and then $30."
    (record,) = read(
        f'@article{{a,\n author = {{{{Food and Drug Office}} and M{{\\"u}}ller, A.}},\n abstract = {{{abstract}}}}}'
    )
    assert record.abstract == "Risk was 10⁻³ in 5 mg at 10⁹/L, 40% and p<0.05. It cost $20 and then $30."
    assert record.authors == ("Food and Drug Office", "Müller, A.")


def test_an_article_copied_from_a_web_page():
    head = f"Made-Up Med. 2021 Mar;1(2):3. doi: 10.5555/x.\n{TITLE}\nA Nobody 1\nPMID: 101 DOI: 10.5555/x\nAbstract\n"
    assert essentials(read(f"{head}{ABSTRACT}\n\nPubMed Disclaimer\nSimilar articles")) == EXPECTED[:1]
