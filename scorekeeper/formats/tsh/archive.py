"""Writing a whole event for tsh: its `config.tsh` with a `.t` file for each division, or one archive of them all."""

import re
from collections.abc import Iterator, Mapping
from string import ascii_uppercase
from typing import NamedTuple

from scorekeeper.formats.tsh.config import NO_CAP, ConfigValue, option_line
from scorekeeper.formats.tsh.forfeits import forfeit_lines
from scorekeeper.formats.tsh.knockouts import knockout_lines
from scorekeeper.formats.tsh.writing import write_tsh
from scorekeeper.formats.written_names import check_written_apart, written_name
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.plans.caps import listed_caps
from scorekeeper.tournament.settings import Settings

# Settings that tsh has no word for, though the standings depend on them.
_OUR_SETTINGS = ("forfeit_spread", "absence_spread", "tiebreaks", "wins_only")


class TshFiles(NamedTuple):
    """The text of `config.tsh`, and of each division's file by its name."""

    config: str
    divisions: dict[str, str]

    @property
    def archive(self) -> str:
        files = (f"#begin_file name={name}\n{text}#end_file name={name}\n" for name, text in self.divisions.items())
        return self.config + "".join(files)


def tsh_files(event: Event, rating_system: str, names: Mapping[int, str] | None = None) -> TshFiles:
    """Return the files of the divisions that have players. `names` has other spellings to write, by entrant."""
    divisions = _by_short_name([each for each in event.divisions if each.entrants])
    check_written_apart((each.name for each in divisions.values()), "division")
    lines = [f"division {short} {short.lower()}.t" for short in divisions]
    lines += [*_event_lines(event.settings, rating_system), *_division_lines(divisions)]
    files = {f"{short.lower()}.t": write_tsh(event, each.id, names).decode() for short, each in divisions.items()}
    return TshFiles("".join(line + "\n" for line in lines), files)


def _by_short_name(divisions: list[Division]) -> dict[str, Division]:
    """Return the divisions by names that tsh can take: their own if each is one plain word, or else A, B, C."""
    if all(re.fullmatch("[A-Za-z0-9]{1,20}", each.name) for each in divisions):
        return {each.name: each for each in divisions}
    letters = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]
    return dict(zip(letters, divisions, strict=False))


def _event_lines(settings: Settings, rating_system: str) -> Iterator[str]:
    texts = {
        "event_name": settings.name,
        "event_date": settings.date,
        "director_id": settings.director_id,
        "tournament_id": settings.tournament_id,
        "rating_system": rating_system,
    }
    yield from (option_line(name, text) for name, text in texts.items() if text)
    yield option_line("bye_spread", settings.bye_spread)
    for name in _OUR_SETTINGS:
        value = getattr(settings, name)
        if value != getattr(Settings, name):
            yield option_line(name, int(value) if isinstance(value, bool) else value, ours=True)


def _division_lines(divisions: Mapping[str, Division]) -> Iterator[str]:
    """Yield the rounds, caps, labels, knockouts and forfeits. What tsh has no word for is a comment to it."""
    most_rounds = max((len(each.plan) for each in divisions.values()), default=0)
    if most_rounds:
        yield option_line("max_rounds", most_rounds)
    caps = {short: _caps(each) for short, each in divisions.items()}
    is_shared = len(set(caps.values())) == 1
    if is_shared and (shared := next(iter(caps.values()))) != NO_CAP:
        yield option_line("spread_cap", shared)
    for short, division in divisions.items():
        if division.name != short:
            yield option_line("division_label", written_name(division.name, "division"), short.upper())
        if len(division.plan) != most_rounds:
            yield option_line("max_div_rounds", len(division.plan), short.upper())
        if not is_shared:
            yield option_line("spread_cap", caps[short], short.upper(), ours=True)
        yield from knockout_lines(division, short)
        yield from forfeit_lines(division, short)


def _caps(division: Division) -> ConfigValue:
    caps = tuple(cap or NO_CAP for cap in listed_caps(division.plan)) or (NO_CAP,)
    return caps if len(caps) > 1 else caps[0]
