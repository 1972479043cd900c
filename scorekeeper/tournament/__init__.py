"""Tournaments as a pure library: no Flask, database, files or clock, and chance only from a seed.

An Event holds Divisions, and a Division holds Entrants and Rounds (event.py). A Round holds Matches and SitOuts
(rounds.py), and settings.py has what the director decides beforehand. Functions and commands name a division, an
entrant or a match by its id, and a round by its number.

commands/   everything that changes an event
plans/      a plan of rounds as a whole: ready ones, and why one cannot be played
pairing/    who plays whom in the next round
reports/    what is worked out from an event: standings, ratings, prizes, the director's next step

>>> from scorekeeper.tournament.commands import pairings, results, roster, setup
>>> from scorekeeper.tournament.commands.dispatch import apply_command
>>> from scorekeeper.tournament.pairing.next_round import pair_next_round
>>> from scorekeeper.tournament.reports.standings import division_standings
>>> from scorekeeper.tournament.settings import RoundPlan
>>> from scorekeeper.tournament.tables import fixture_at_table

>>> event = setup.new_event({"name": "Spring Open", "dictionary": "our paper one"})
>>> event = apply_command(event, setup.AddDivision("A", plan=(RoundPlan("swiss"),)))
>>> division = event.divisions[0].id
>>> players = (roster.RosterEntry("Ada"), roster.RosterEntry("Ben"))
>>> event = apply_command(event, roster.AddEntrants(players, present=True))
>>> event = apply_command(event, pair_next_round(event, division))
>>> event = apply_command(event, pairings.Publish(division, round=1))
>>> event = apply_command(event, results.EnterResult(fixture_at_table(event, 1).match.id, (377, 412)))
>>> [(row.entrant.name, row.wins, row.spread) for row in division_standings(event, division)]
[('Ben', 1, 35), ('Ada', 0, -35)]
"""
