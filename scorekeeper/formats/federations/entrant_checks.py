"""Checking entrants before an event's results go to a federation, which knows a player by little but the name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from scorekeeper.core.names import name_key, without_accents
from scorekeeper.core.phrases import joined
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.federations.findings import Finding
from scorekeeper.formats.federations.names import filed_names, wespa_identity, wespa_name
from scorekeeper.formats.tou.results import BYE_NAME, NAME_COLUMNS
from scorekeeper.formats.tsh.names import NASPA_NUMBER, tagged_number
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.tournament.rating_lists import Federation, RatingList, bare_name, changes_from

NEW_PLAYER = "new-player"

_MOST_NAMED = 5


def entrant_findings(
    event: Event, federation: Federation, listed: RatingList | None, played: set[int]
) -> Iterator[Finding]:
    """Yield what is found about those who are in the file. WESPA's has only those who have `played`, once any have."""
    names = filed_names(event, federation, listed)
    if not played and federation == "wespa":
        names = {each.id: wespa_name(each)[:NAME_COLUMNS].strip() for each in event.entrants}
    entrants = [each for each in event.entrants if each.id in names]
    singles = [each for each in entrants if len(each.names) == 1]
    knows_who_is_new = listed is not None or any(each.rating for each in event.entrants)
    if entrants and not listed:
        message = "No rating list is loaded, so no spelling has been checked."
        yield Finding("note", "no-list", message + " Anyone unrated is taken to be new." * knows_who_is_new)
    if federation == "wespa" and (idle := [each.name for each in event.entrants if each.id not in names]):
        yield Finding("note", "no-game", f"Left out of the file, with no game played: {_some(idle)}.")
    yield from _namesake_findings(singles, names, federation)
    for entrant in entrants:
        let_others_run()
        if len(entrant.names) > 1:
            message = f"{entrant.name} are two people, and only a single player can be rated."
            yield Finding("refused", "two-names", message, entrant=entrant.id, field="name")
            continue
        yield from _spelling_findings(entrant, names[entrant.id], federation)
        if listed:
            yield from _list_findings(entrant, names[entrant.id], federation, listed)
        elif knows_who_is_new and not entrant.rating:
            yield _new_player(entrant, federation)


def _namesake_findings(entrants: list[Entrant], names: Mapping[int, str], federation: Federation) -> Iterator[Finding]:
    if federation == "wespa":
        for entrant, others in _sharing(entrants, lambda each: wespa_identity(names[each.id])):
            rule = f"which goes by the letters A to Z in a name's first {NAME_COLUMNS} characters"
            message = f"{entrant.name} is the same person as {others} to WESPA, {rule}. Spell them apart."
            yield Finding("refused", "namesake", message, entrant=entrant.id, field="name")
        return
    for entrant, others in _sharing(entrants, lambda each: each.member_number.upper()):
        message = f"{entrant.name} has the same member number as {others}."
        yield Finding("refused", "same-number", message, entrant=entrant.id, field="member_number")
    if federation == "absp":
        for entrant, others in _sharing(entrants, lambda each: name_key(names[each.id])):
            message = f"{entrant.name} has the same name as {others}. Spell each as the ABSP does."
            yield Finding("refused", "namesake", message, entrant=entrant.id, field="name")
        return
    for entrant, others in _sharing(entrants, lambda each: name_key(bare_name(names[each.id]))):
        if not tagged_number(names[entrant.id]):
            message = f"{entrant.name} has the same name as {others}, so NASPA needs a member number like AA004823."
            yield Finding("refused", "namesake", message, entrant=entrant.id, field="member_number")


def _sharing(entrants: list[Entrant], key: Callable[[Entrant], str]) -> Iterator[tuple[Entrant, str]]:
    """Yield each entrant whose key, if it is not empty, is another's too, with the names of those others."""
    groups = defaultdict(list)
    for entrant in entrants:
        groups[key(entrant)].append(entrant)
    for shared, group in groups.items():
        if shared and len(group) > 1:
            for entrant in group:
                yield entrant, _some([each.name for each in group[: _MOST_NAMED + 2] if each is not entrant])


def _spelling_findings(entrant: Entrant, filed: str, federation: Federation) -> Iterator[Finding]:
    name, written = entrant.name, filed if federation == "wespa" else bare_name(filed)
    misread: dict[str, str] = {}
    notes: dict[str, str] = {}
    if not re.search("[A-Za-z]", written):
        misread["no-latin-letter"] = f"{name} has no letter from A to Z, so the name would be lost. Spell it in those."
    elif any(letter.isalpha() and not letter.isascii() for letter in written):
        misread["not-a-to-z"] = f"{name} has letters beyond A to Z, and would not be taken for {_folded(name)}."
    if federation == "wespa":
        if re.search(r"\d", written):
            misread["digit"] = f"{name} has a figure in the name, which would be read as a score."
        if BYE_NAME.search(written):
            misread["bye-name"] = f"{name} may be taken for the bye. Tell the ratings officer that this is a person."
        if len(wespa_name(entrant)) > NAME_COLUMNS:
            notes["long-name"] = f"{name} is over {NAME_COLUMNS} characters long, and is written as {filed}."
    elif re.search(r"\d", written):
        misread["digit"] = f"{name} has a figure in the name, which no member's name has."
    elif "," not in written:
        misread["one-name"] = f"{name} needs both a given name and a surname."
    elif len(written.split()) > 2 and "," not in name:
        notes["surname"] = f"{name} is written as {written}. If the surname is another, type it first, with a comma."
    yield from (Finding("misread", *each, entrant=entrant.id, field="name") for each in misread.items())
    yield from (Finding("note", *each, entrant=entrant.id, field="name") for each in notes.items())
    if (
        federation.startswith("naspa")
        and entrant.member_number
        and not NASPA_NUMBER.fullmatch(entrant.member_number.upper())
    ):
        message = f"{name} has the member number {entrant.member_number}, and NASPA's are like AA004823."
        yield Finding("note", "odd-number", message, entrant=entrant.id, field="member_number")


def _list_findings(entrant: Entrant, filed: str, federation: Federation, listed: RatingList) -> Iterator[Finding]:
    match = listed.match(entrant)
    players = [listed.players[index] for index in match.candidates]
    spellings = [str(changes_from(each, entrant).get("name", entrant.name)) for each in players]
    if match.kind == "missing":
        yield _new_player(entrant, federation)
    elif match.kind == "near":
        question = f"Did you mean {' or '.join(spellings)}?"
        message = f"{entrant.name} is not on the rating list as entered, and may be rated as new. {question}"
        yield Finding("misread", "near-name", message, entrant=entrant.id, field="name")
        if federation == "wespa" and not entrant.country:
            message = f"If {entrant.name} is new, WESPA needs a country."
            yield Finding("note", "no-country", message, entrant=entrant.id, field="country")
    elif match.kind == "found" and spellings[0] != entrant.name:
        message = f"{entrant.name} is spelt {spellings[0]} on the rating list."
        yield Finding("misread", "other-spelling", message, entrant=entrant.id, field="name")
    elif match.kind == "namesakes" and (len(players) == 1 or not tagged_number(filed)):
        cause = "another member number" if len(players) == 1 else "a namesake"
        message = f"{entrant.name} has {cause} on the rating list. Make sure which player this is."
        yield Finding("misread", "listed-namesake", message, entrant=entrant.id, field="member_number")


def _new_player(entrant: Entrant, federation: Federation) -> Finding:
    if federation == "wespa" and not entrant.country:
        message = f"{entrant.name} is new, and WESPA needs a new player's country."
        return Finding("refused", "no-country", message, entrant=entrant.id, field="country")
    details = entrant.country if federation == "wespa" else entrant.member_number
    message = f"{entrant.name}{f' ({details})' if details else ''} is new."
    return Finding("note", NEW_PLAYER, message, entrant=entrant.id, field="name")


def _folded(name: str) -> str:
    """Return a name without its accents, or words for that where some letter has no such form."""
    plain = without_accents(name)
    return plain if all(each.isascii() for each in plain if each.isalpha()) else "the same name spelt without them"


def _some(names: list[str]) -> str:
    return joined(names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "others"])
