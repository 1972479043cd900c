"""Entrants' names as each federation wants them written."""

import re
from collections import Counter

from scorekeeper.core.names import name_key
from scorekeeper.formats.people.reading import first_name_first
from scorekeeper.formats.tou.results import NAME_COLUMNS
from scorekeeper.formats.tsh.names import NASPA_NUMBER, tagged_number, without_tag
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.tournament.rating_lists import Federation, RatingList, bare_name

_SUFFIX = re.compile(r"([JS]n?r|I{2,3}|IV)\.?")
_STARTS_A_SURNAME = re.compile(r"bin|d[aeiu]|de[lnr]|della|dos|el|l[ae]|mac|st\.?|te[nr]|v[ao]n", re.IGNORECASE)


def filed_names(event: Event, federation: Federation, listed: RatingList | None = None) -> dict[int, str]:
    """Return the name to write for each entrant who is in a federation's file."""
    if federation == "wespa":
        played = entrants_who_played(event)
        return {each.id: wespa_name(each)[:NAME_COLUMNS].strip() for each in event.entrants if each.id in played}
    names = {
        each.id: each.name if len(each.names) > 1 else surname_first(bare_name(each.name)) for each in event.entrants
    }
    times = Counter(map(name_key, names.values()))
    for each in event.entrants:
        is_shared = times[name_key(names[each.id])] > 1
        has_namesake = is_shared or tagged_number(each.name) or (listed and len(listed.called(each.name)) > 1)
        if has_namesake and federation != "absp" and NASPA_NUMBER.fullmatch(each.member_number.upper()):
            names[each.id] += f":{each.member_number.upper()}"
        elif is_shared:
            names[each.id] += each.name[len(bare_name(each.name)) :]
    return names


def entrants_who_played(event: Event) -> set[int]:
    matches = (match for division in event.divisions for round_ in division.published for match in round_.matches)
    return {entrant for match in matches if match.result and match.result.scores for entrant in match.entrants}


def wespa_name(entrant: Entrant) -> str:
    """Return a name as WESPA has it, before it is cut short."""
    return first_name_first(without_tag(entrant.name))


def wespa_identity(name: str) -> str:
    """Return all that WESPA compares of a name: its capitals A to Z."""
    return re.sub("[^A-Z]", "", name.upper())


def surname_first(name: str) -> str:
    """Return `Moss, Ada` for `Ada Moss`, `van Pelt, Jo` for `Jo van Pelt` and `Roy Jr., Al` for `Al Roy, Jr.`"""
    parts = [part.strip() for part in name.split(",")]
    if len(parts) == 3 and _SUFFIX.fullmatch(parts[2]):  # Roy, Al, Jr.
        return f"{parts[0]} {parts[2]}, {parts[1]}"
    words = name.replace(",", " ").split()
    if first_name_first(name) != name or len(words) < 2:
        return name
    start = len(words) - (2 if len(words) > 2 and _SUFFIX.fullmatch(words[-1]) else 1)
    while start > 1 and _STARTS_A_SURNAME.fullmatch(words[start - 1]):
        start -= 1
    return f"{' '.join(words[start:])}, {' '.join(words[:start])}"
