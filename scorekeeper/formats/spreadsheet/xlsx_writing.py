"""Writing rows as an xlsx workbook of one sheet.

The XML is written here, a row at a time, because openpyxl takes ten times as long over the cells of a long table.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from html import escape
from itertools import chain, islice, zip_longest
from string import ascii_uppercase

CellValue = str | int | float | None

_ROWS_MEASURED = 1_000  # The columns are as wide as the first rows need.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_A_TITLE = re.compile(r"[\\/*?:\[\]\x00-\x1f]")
_LONGEST_TITLE = 31  # Excel's limit.

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"

# The parts that are the same in every workbook. Of the two styles of cell, the second is bold.
_FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{_PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/>
</Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{_PACKAGE}/relationships">
<Relationship Id="rId1" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>
</Relationships>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{_PACKAGE}/relationships">
<Relationship Id="rId1" Type="{_LINKS}/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="{_LINKS}/styles" Target="styles.xml"/>
</Relationships>""",
    "xl/styles.xml": f"""<styleSheet xmlns="{_MAIN}">
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="2">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>""",
}
_FROZEN_HEADINGS = """<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>"""


def to_xlsx(rows: Iterable[Sequence[CellValue]], title: str) -> bytes:
    """Return a workbook of one sheet, headed by the first row. Text stays text and numbers stay numbers.

    The rows are packed as they come, so a long table is never all in memory.
    """
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, xml in (*_FIXED_PARTS.items(), ("xl/workbook.xml", _workbook_xml(title))):
            archive.writestr(name, _DECLARATION + xml)
        with io.TextIOWrapper(archive.open("xl/worksheets/sheet1.xml", "w"), encoding="utf-8", newline="") as sheet:
            sheet.writelines(_sheet_xml(iter(rows)))
    return saved.getvalue()


def _workbook_xml(title: str) -> str:
    name = _NOT_IN_A_TITLE.sub(" ", _NOT_IN_XML.sub("", title))[:_LONGEST_TITLE].strip(" '") or "Sheet"
    sheets = f'<sheets><sheet name="{escape(name)}" sheetId="1" r:id="rId1"/></sheets>'
    return f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}"><bookViews><workbookView/></bookViews>{sheets}</workbook>'


def _sheet_xml(rows: Iterator[Sequence[CellValue]]) -> Iterator[str]:
    first_rows = list(islice(rows, _ROWS_MEASURED))
    yield f'{_DECLARATION}<worksheet xmlns="{_MAIN}">{_FROZEN_HEADINGS}{_columns_xml(first_rows)}<sheetData>'
    for line, row in enumerate(chain(first_rows, rows), 1):
        after_column = f'{line}" s="1"' if line == 1 else f'{line}"'
        cells = [
            f'<c r="{column_letter(column)}{after_column}{_value_xml(value)}</c>'
            for column, value in enumerate(row)
            if value is not None and value != ""
        ]
        yield f'<row r="{line}">{"".join(cells)}</row>'
    yield "</sheetData></worksheet>"


def _columns_xml(rows: Sequence[Sequence[CellValue]]) -> str:
    widths = [min(max(6, *(len(str(value)) for value in values)), 60) + 2 for values in zip_longest(*rows)]
    columns = [f'<col min="{at}" max="{at}" width="{width}" customWidth="1"/>' for at, width in enumerate(widths, 1)]
    return f"<cols>{''.join(columns)}</cols>" if columns else ""


@cache
def column_letter(column: int) -> str:
    """Return the letters by which a spreadsheet knows a column: A for 0, Z for 25, and AA for 26."""
    before, last = divmod(column, len(ascii_uppercase))
    return (column_letter(before - 1) if before else "") + ascii_uppercase[last]


@lru_cache(maxsize=4_096)
def _value_xml(value: str | float) -> str:
    """Return the rest of a cell's opening tag, and its content. Text is marked as such, so it is never a formula."""
    if not isinstance(value, str):
        return f"><v>{value:.16g}</v>"
    text = escape(_NOT_IN_XML.sub("", value), quote=False).replace("\r", "&#13;")
    spacing = "" if text == text.strip() else ' xml:space="preserve"'
    return f' t="inlineStr"><is><t{spacing}>{text}</t></is>'
