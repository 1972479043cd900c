"""Whatever its names, a file that we write reads back with the same standings, or is refused with its cause."""

import json

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from scorekeeper.core.errors import FileError, MalformedError, RuleError
from scorekeeper.formats.event_files import read_event_files
from scorekeeper.formats.federations.results import write_results
from scorekeeper.formats.tou.writing import write_tou
from scorekeeper.formats.tsh.writing import write_tsh
from scorekeeper.tournament.commands.dispatch import apply_command
from scorekeeper.tournament.commands.pairings import PaperPair, TypeRound
from scorekeeper.tournament.commands.results import CorrectResult
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.tournament.commands.setup import new_event
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.reports.teams import team_standings
from scorekeeper.tournament.rounds import HighWord
from scorekeeper.tournament.serialization import event_from_json, event_to_json_text

FORMS = ["tsh", "tou", "naspa", "wespa", "absp"]
PIECES = [
    *"*#;+-−=,&:\"'\\$@_{}[]“” ", " ", " ", "\u200b", "\xad", "\ufeff", "\u200d", "\u0301", "\ufffd", "Ã", "©", "王",
    "0", "1", "2", "95", "2001", "bye", "Ada", "PK", "config ", "config x = ", "division ", "#end_file", "M",
    "1.2.2026", "** END OF FILE", ":AA004823", " & ", "x" * 17, "y" * 96,
]  # fmt: skip
odd = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join).map(lambda text: text[:100])


def played(name="Ada", other="Ben", team="Red", division="A", title="Open", word="ZAX"):
    """Two divisions after two rounds. The odd names are on the first lines, where a reader tells a file's kind."""
    event = new_event({"name": title, "date": "2026-03-14"})
    entries = [RosterEntry(name, 1500, team, team, division=division, country=team)]
    entries += [RosterEntry(each, team="Blue", division=division) for each in (other, "Cy", "Dee")]
    entries += [RosterEntry(each, division="Z") for each in ("Eve", "Fay", "Gus", "Hal")]
    event = apply_command(event, AddEntrants(tuple(entries), present=True))
    for each in event.divisions:
        a, b, c, d = (entrant.id for entrant in each.entrants)
        for number, (one, two) in enumerate([((a, b), (c, d)), ((c, a), (b, d))], 1):
            pairs = (PaperPair(one, one[0], scores=(400, 95)), PaperPair(two, scores=(5, 350 + number)))
            event = apply_command(event, TypeRound(each.id, number, pairs, confirmed=True))
    match = event.divisions[0].rounds[0].matches[0]
    high = (HighWord(match.entrants[0], word, 131),)
    return apply_command(event, CorrectResult(match.id, (410, 95), high_words=high, reason="Word", confirmed=True))


def written(event, form):
    if form == "tsh":
        return [(f"{number}.t", write_tsh(event, each.id)) for number, each in enumerate(event.divisions)]
    if form == "tou":
        return [("event.tou", write_tou(event))]
    file = write_results(event, form)
    return [(f"event{file.suffix}", file.data)]


def standings(event, with_teams):
    players = [division_standings(event, each.id) for each in event.divisions]
    teams = [team_standings(event, each.id) for each in event.divisions if with_teams]
    return (
        [sorted((row.number, row.rank, row.wins, row.losses, row.spread) for row in rows) for rows in players],
        [[(row.rank, row.wins, row.spread) for row in rows] for rows in teams],
    )


def assert_reads_back(event, form, files):
    with_teams = form not in ("tou", "wespa")
    assert standings(read_event_files(files).event, with_teams) == standings(event, with_teams)


@settings(max_examples=150, deadline=None)
@given(st.fixed_dictionaries({}, optional=dict.fromkeys(["name", "other", "team", "division", "title", "word"], odd)))
@example({"name": "Guest 2", "word": "\u200b"})
@example({"division": "M1.2.2026", "word": "12"})
def test_a_file_reads_back_or_is_refused_with_its_cause(names):
    try:
        event = played(**names)
    except (MalformedError, RuleError):  # No event takes these names, such as one of nothing but spaces.
        assume(False)
    causes = []
    for form in FORMS:
        try:
            files = written(event, form)
        except FileError as refusal:
            causes.append(refusal.cause)
        else:
            assert_reads_back(event, form, files)
    assert all("cannot be read. Type it again" in each or "would be one in the file" in each for each in causes)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", ["*Ada", "\u200b", "\u200b#1", "C++", "config x = y", "Ada −5", "PK", "#" + "y" * 99])
def test_these_names_are_written(name, form):
    event = event_from_json(json.loads(event_to_json_text(played(name))))
    assert event.entrants[0].name == name
    assert_reads_back(event, form, written(event, form))


def test_a_star_stays_in_a_tsh_name():
    assert read_event_files(written(played("*Ada"), "tsh")).event.entrants[0].name == "*Ada"


@pytest.mark.parametrize(
    ("names", "cause"),
    [({"name": "JosÃ©"}, "The name 'JosÃ©' has a character"), ({"team": "Blue\u200b"}, "would be one in the file")],
)
def test_a_refusal_names_what_to_mend(names, cause):
    with pytest.raises(FileError, match=cause):
        written(played(**names), "tsh")
