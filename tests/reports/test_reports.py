import csv
import io
import json

import lxml.html
import pytest
from python_calamine import CalamineWorkbook
from support import made_up

import bottomline
from bottomline import examples
from bottomline.reports.forest import forest
from bottomline.reports.formats import FORMATS
from bottomline.reports.report import Report

HOSTILE = {
    "title": '=HYPERLINK("x")',
    "abstract": "Try <script>alert(1)</script> [here](javascript:x) and *zinc* for cough.",
}


def written(format, report):
    out = io.BytesIO()
    FORMATS[format].write(report, out)
    return out.getvalue()


def summaries(*records):
    return Report(made_up.QUESTION, bottomline.summarise(made_up.QUESTION, records))


def rows(format, content):
    if format == "xlsx":
        return CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_name("Evidence").to_python()
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def as_text(format, content):
    return str(rows(format, content)) if format == "xlsx" else content.decode()


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("kind", ["summaries", "brief"])
def test_every_report_has_every_record_and_marks_the_retracted(format, kind, records):
    report = summaries(*records) if kind == "summaries" else Report.of(bottomline.ask(examples.QUESTION, records))
    text = as_text(format, written(format, report))
    assert all(record.title.removeprefix("[MADE UP]") in text for record in records)
    assert "RETRACTED" in text or '"retracted": true' in text


@pytest.mark.parametrize("format", FORMATS)
def test_a_brief_with_nothing_in_it(format):
    assert "grade A" not in as_text(format, written(format, Report.of(bottomline.ask("Does zinc work?", []))))


@pytest.mark.parametrize("format", ["json", "jsonl", "csv", "xlsx", "ris"])
def test_a_report_reads_back(format, records):
    back = made_up.read(written(format, summaries(*records)))
    assert [(r.title, r.abstract, r.year, r.retracted) for r in back] == [
        (r.title, r.abstract, r.year, r.retracted) for r in records
    ]


def test_json_is_to_dict(records):
    brief = bottomline.ask(examples.QUESTION, records)
    assert json.loads(written("json", Report.of(brief))) == brief.to_dict()


@pytest.mark.parametrize(("format", "prefix"), [("csv", "'"), ("xlsx", "")])
def test_a_formula_stays_text(format, prefix):
    header, row = rows(format, written(format, summaries(HOSTILE)))
    assert row[header.index("title")] == prefix + HOSTILE["title"]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_tables_keep_their_own_columns(format):
    given = [*made_up.read("Title,Abstract,Reviewer\nA,Pain fell.,-1.5\n"), *made_up.read("Title,Design\nB,mine\n")]
    header, first, second = rows(format, written(format, summaries(*given)))
    assert header[:4] == ["Title", "Abstract", "Reviewer", "Design"]
    assert (first[:4], second[:4]) == (["A", "Pain fell.", "-1.5", ""], ["B", "", "", "mine"])
    assert "design (bottomline)" in header


def test_markup_stays_text():
    page = lxml.html.fromstring(written("html", summaries(HOSTILE | {"doi": '10.5555/"><img>'})))
    assert not page.xpath("//script | //img | //link")
    assert HOSTILE["abstract"] in page.text_content()
    assert rb"\<script\>alert(1)\</script\> \[here\](javascript:x) and \*zinc\*" in written(
        "markdown", summaries(HOSTILE)
    )


def test_each_citation_leads_to_its_sentence(records):
    brief = bottomline.ask(examples.QUESTION, records)
    page = lxml.html.fromstring(written("html", Report.of(brief)))
    targets = [page.get_element_by_id(link[1:]).text for link in page.xpath("//blockquote//a/@href")]
    assert targets == [sentence.text for sentence in brief.bottom_line]


def test_the_forest_plot_is_on_a_log_scale():
    (row,) = forest([made_up.summary("RESULTS: Cough was the same (RR 1.0, 95% CI 0.5 to 2.0).")]).rows
    assert (row.low, row.point, row.high) == (6, 50, 94)


@pytest.mark.parametrize("format", ["text", "markdown", "csv"])
def test_a_fragment_keeps_its_heading(format):
    report = summaries("PARTICIPANTS: Forty men.\nRESULTS: Cough eased.")
    text = written(format, report).decode()
    assert "Participants: Forty men." in text
    assert "Results: Cough" not in text
