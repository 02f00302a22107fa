"""Evidence tables as CSV and xlsx, in which no text can become a formula."""

import codecs
import csv
import re
from typing import BinaryIO

from bottomline.errors import BottomlineError
from bottomline.reports import wording
from bottomline.reports.evidence_table import Cell, rows
from bottomline.reports.report import Report
from bottomline.results import Brief

_FORMULA = re.compile(r"\s*(?![-+]?[\d.,]+%?$)[-=+@＝＋－＠]|[\t\r]")
_CELL_CHARACTERS, _SHEET_ROWS, _CUT = 32_767, 1_048_576, " [cut at Excel's limit]"
_WIDTHS = {
    "summary": 80,
    "title": 45,
    "effects": 45,
    "in_bottom_line": 45,
    "population": 30,
    "interventions": 30,
    "outcomes": 30,
}


def write_csv(report: Report, out: BinaryIO) -> None:
    # Excel needs the byte order mark to read UTF-8.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(out))
    writer.writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows(report)
    )


def _overview(brief: Brief) -> list[list[Cell]]:
    quotes = [f"{sentence.text} [{sentence.record_id}]" for sentence in brief.bottom_line]
    bottom_line: list[list[Cell]] = [["Bottom line", text] for text in quotes or [wording.no_bottom_line(brief)]]
    return [
        ["Question", brief.question],
        *bottom_line,
        ["Verdict", wording.verdict(brief)],
        ["Grade", wording.grade(brief)],
        ["Search", wording.search(brief)],
        ["Query", brief.search.query],
        ["Note", brief.notice],
    ]


def write_xlsx(report: Report, out: BinaryIO) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(out, {"constant_memory": True, "use_zip64": True}) as workbook:
        wrapped, bold = workbook.add_format({"text_wrap": True, "valign": "top"}), workbook.add_format({"bold": True})
        top = workbook.add_format({"valign": "top"})

        def put(sheet: xlsxwriter.worksheet.Worksheet, row: int, cells: list[Cell], style: object = None) -> None:
            for column, cell in enumerate(cells):
                if isinstance(cell, int):
                    sheet.write_number(row, column, cell, style)
                elif cell:
                    text = cell if len(cell) <= _CELL_CHARACTERS else cell[: _CELL_CHARACTERS - len(_CUT)] + _CUT
                    # The writer passes text of this shape through as raw XML.
                    sheet.write_string(row, column, f" {text}" if text.startswith("<r>") else text, style)

        if report.brief:
            overview = workbook.add_worksheet("Bottom line")
            overview.set_column(0, 0, 14, top)
            overview.set_column(1, 1, 110, wrapped)
            for row, cells in enumerate(_overview(report.brief)):
                put(overview, row, cells)
        sheet, table, row = workbook.add_worksheet("Evidence"), rows(report), 0
        header = next(table)
        for column, name in enumerate(header):
            width = _WIDTHS.get(str(name).partition(" (bottomline")[0].lower())
            sheet.set_column(column, column, width or 16, wrapped if width else top)
        put(sheet, 0, header, bold)
        for row, cells in enumerate(table, 1):
            if row == _SHEET_ROWS:
                raise BottomlineError(f"A sheet holds {_SHEET_ROWS - 1:,} records at most. Write CSV instead.")
            put(sheet, row, cells)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, row, len(header) - 1)
