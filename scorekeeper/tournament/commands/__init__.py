"""Everything that can be done to an event: one class for each command, which holds its own handler.

The commands are in setup.py, roster.py, attendance.py, pairings.py, missed_rounds.py, results.py, matches.py and
rulings.py. dispatch.py has their names in JSON, and `apply_command`, which is the one way to run them. base.py has what
they share.

A table may send SendSlip and Dispute for its own match. LinkGame and RecordGame follow a recorded game. The rest
are the director's.
"""
