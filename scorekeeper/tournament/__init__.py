"""Tournaments as a pure library: no Flask, database, files or clock, and chance only from a seed.

>>> from scorekeeper.tournament.commands import dispatch, pairings, results, roster, setup
>>> from scorekeeper.tournament.pairing.next_round import pair
>>> from scorekeeper.tournament.reports.standings import standings
>>> from scorekeeper.tournament.settings import RoundPlan
>>> event = setup.new_event({"name": "Spring Open", "dictionary": "our paper one"})
>>> event = dispatch.apply(event, setup.AddDivision("A", (RoundPlan("swiss"),)))
>>> event = dispatch.apply(event, roster.AddEntrants((roster.Entry("Ada"), roster.Entry("Ben")), present=True))
>>> division = event.divisions[0].id
>>> event = dispatch.apply(dispatch.apply(event, pair(event, division)), pairings.Publish(division, 1))
>>> event = dispatch.apply(event, results.EnterResult(next(event.fixtures()).match.id, (377, 412)))
>>> [(row.entrant.name, row.wins, row.spread) for row in standings(event, division)]
[('Ben', 1, 35), ('Ada', 0, -35)]
"""
