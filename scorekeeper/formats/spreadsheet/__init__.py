"""Tables as spreadsheets hold them: CSV, pasted text and xlsx."""
