"""Tables as spreadsheets hold them: CSV, pasted text and xlsx.

A file is read up to 5 MB, 20,000 filled rows and 100 columns, and a workbook up to 20 MB once unpacked.
"""

from scorekeeper.formats.tables_in import Row, Sheet, read_sheets
from scorekeeper.formats.tables_out import Cell, to_csv, to_xlsx
from scorekeeper.formats.tables_text import MAX_BYTES

__all__ = ["MAX_BYTES", "Cell", "Row", "Sheet", "read_sheets", "to_csv", "to_xlsx"]
