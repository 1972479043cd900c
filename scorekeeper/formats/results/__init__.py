"""Reading a club's past results from a spreadsheet, however it is laid out. `reading.read_results_file` is the way in.

`tables` finds the headings, `layout` and `net_scores` say what each column holds, and `misfits` refuses some layouts.
`row_dates` finds each row's date, `rows` and `seats` read the row, and `grouping`, `mirrored` and `games` put the rows
together into games.
"""
