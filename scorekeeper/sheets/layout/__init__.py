"""The tools that every PDF is laid out with. They know nothing of games, tournaments or the club.

Start with `listing` for a document of headings and tables, or with `document` and `blocks` for a page of your own
design. Lengths are in points, and a canvas's y runs up the page.
"""
