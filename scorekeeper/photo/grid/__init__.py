"""Finding the squares in a picture, with no colour or outline of the board assumed.

`blobs.py` finds patches that are shaped like squares, `lattice.py` joins them into rows and columns, and `finding.py`
chooses the part of that lattice whose colours fit the premiums. The result is a `Grid`, from `perspective.py`.
"""
