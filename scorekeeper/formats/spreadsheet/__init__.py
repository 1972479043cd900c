"""Tables as spreadsheets hold them: reading and writing CSV, pasted text and xlsx."""
