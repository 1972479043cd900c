"""What is worked out from an event, and never stored: scorecards, standings, ratings, prizes and statistics.

guidance.py has the director's next step and warnings, and aftermath.py what a change did to ranks and printouts.
All give codes and values, which `wording.tournament` turns into sentences.
"""
