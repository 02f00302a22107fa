"""Excel and OpenDocument workbooks: every sheet that has a header."""

import io
import re
import zipfile
import zlib
from collections.abc import Mapping

from bottomline import limits
from bottomline.errors import InputError
from bottomline.readers.entries import Entries
from bottomline.readers.streams import Bytes, check_expansion
from bottomline.readers.tables import HEADER_WITHIN, header_score, no_header, read_rows

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_CELLS = 50_000_000
_WORD = "it is a Word document. Copy the abstracts into a text file, or export them from the database as RIS"


def read(source: Bytes, chosen: Mapping[str, str]) -> Entries:
    from python_calamine import CalamineError, CalamineWorkbook

    content = io.BufferedReader(source).read(limits.WHOLE_FILE_BYTES + 1)
    if len(content) > limits.WHOLE_FILE_BYTES:
        raise InputError(f"it is over the {limits.WHOLE_FILE_BYTES // 10**6} MB limit of a workbook. Save it as CSV")
    if content.startswith(OLD_OFFICE) and "WordDocument".encode("utf-16-le") in content:
        raise InputError(_WORD)
    try:
        if content.startswith(ZIP):
            _check_archive(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in workbook.sheet_names]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise InputError(f"the workbook is damaged, truncated or locked ({error}). Save it again") from error
    tables = [[list(map(_cell, row)) for row in sheet] for sheet in sheets]
    with_header = [rows for rows in tables if any(header_score(row, chosen) for row in rows[:HEADER_WITHIN])]
    if not with_header:
        raise no_header(tables[0][:HEADER_WITHIN] if tables else [], chosen)
    for rows in with_header:
        yield from read_rows(enumerate(rows, 1), chosen)


def _cell(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).replace("_x000D_", "")


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = archive.namelist()
        if any(name.startswith("word/") for name in names):
            raise InputError(_WORD)
        if "content.xml" not in names and not any(name.startswith("xl/") for name in names):
            raise InputError("it is a ZIP archive. Unpack it, and give the folder")
        check_expansion(len(content), sum(member.file_size for member in archive.infolist()))
        # A sheet is read as a full rectangle, which one stray cell can make enormous.
        for name in (name for name in names if name.startswith("xl/worksheets/")):
            cells = re.findall(rb'<c r="([A-Z]{1,3})(\d{1,7})"', archive.read(name))
            width = max((_column_number(letters) for letters in {letters for letters, _ in cells}), default=0)
            if width * max((int(row) for _, row in cells), default=0) > _MOST_CELLS:
                raise InputError(
                    f"a sheet spans more than {_MOST_CELLS:,} cells. Delete the stray ones, or save it as CSV"
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
