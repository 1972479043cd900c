"""PDFs, made from values: no Flask, database or clock."""
