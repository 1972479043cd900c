"""Reading a list of people, typed, pasted or saved from a spreadsheet: an event's roster, or a club's members.

Start at `reading` or `members`. A list with a heading is read by `columns`, and one without by `lines`.
"""
