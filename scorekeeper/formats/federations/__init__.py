"""What passes between a director and NASPA, WESPA or the ABSP: a rating list before the event, and results after it.

`rating_list` reads the one. `results` writes the other, with `names` as the federation wants them, and `checks` says
what in it would be refused or misread.
"""
