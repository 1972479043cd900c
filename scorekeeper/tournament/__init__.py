"""Tournaments as a pure library: no Flask, database, files or clock, and chance only from a seed.

>>> from scorekeeper.tournament.commands import pairings, results, roster, setup
>>> from scorekeeper.tournament.commands.dispatch import apply_command
>>> from scorekeeper.tournament.pairing.next_round import pair_next_round
>>> from scorekeeper.tournament.reports.standings import division_standings
>>> from scorekeeper.tournament.settings import RoundPlan
>>> event = setup.new_event({"name": "Spring Open", "dictionary": "our paper one"})
>>> event = apply_command(event, setup.AddDivision("A", (RoundPlan("swiss"),)))
>>> entries = (roster.RosterEntry("Ada"), roster.RosterEntry("Ben"))
>>> event = apply_command(event, roster.AddEntrants(entries, present=True))
>>> division = event.divisions[0].id
>>> event = apply_command(apply_command(event, pair_next_round(event, division)), pairings.Publish(division, 1))
>>> event = apply_command(event, results.EnterResult(next(event.fixtures()).match.id, (377, 412)))
>>> [(row.entrant.name, row.wins, row.spread) for row in division_standings(event, division)]
[('Ben', 1, 35), ('Ada', 0, -35)]
"""
