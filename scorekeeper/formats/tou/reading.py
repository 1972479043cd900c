"""Reading a TOU file: a header, then for each division its name, its high word and a line for each player."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import takewhile

from scorekeeper.core.errors import FileError
from scorekeeper.core.names import name_key
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.text_files import NumberedLines, checked_name, numbered_lines
from scorekeeper.formats.tou.results import HEADER, NAME_COLUMNS, NUMBER, TouPlayer, player_lines, rounds_of
from scorekeeper.tournament import fields, importing
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.tournament.rounds import HighWord
from scorekeeper.tournament.settings import Settings

_END = re.compile(r"\*{2,}\s*END\s+OF\s+FILE", re.IGNORECASE)
_TSH_PLAYER = re.compile(r"\s[0-9]+\s*;")  # A rating or an opponent, and then the mark before the scores.
_HIGH_WORD = re.compile(r"(\S{1,100}) ([0-9]{1,4})(?: 0+)*")


def looks_like_tou(data: bytes) -> bool:
    """Whether a header or a division is among the first lines. A tsh player's name may start with a star too."""
    starred = [text for _, text in numbered_lines(data)[:3] if text.lstrip().startswith("*")]
    return not all(map(_TSH_PLAYER.search, starred))


def is_tou(name: str, data: bytes) -> bool:
    """Whether a result file is to be read as TOU, and not as tsh."""
    return looks_like_tou(data) or (name.lower().endswith(".tou") and b";" not in data)


def read_tou(data: bytes) -> importing.ImportedEvent:
    """Return the event in a TOU file. A bye counts as an absence, since the file does not say what it was worth."""
    lines = [(number, text.strip()) for number, text in numbered_lines(data)]
    warnings: list[str] = []
    event = Event(_read_header(*lines[0], warnings))
    ends = [index for index, (_, text) in enumerate(lines) if _END.match(text)]
    # Where the files of an event's divisions were joined, an end is followed by the same header again.
    end = next((index for index in ends if [text for _, text in lines[index + 1 : index + 2]] != [lines[0][1]]), None)
    if end is None:
        warnings.append("The file lacks its last line, *** END OF FILE ***. Check that nothing is missing.")
    elif lines[end + 1 :]:
        warnings.append(f"Line {lines[end + 1][0]}: what follows the end of the file is not read.")
    for (line, heading), *body in _split_divisions(_without_repeated_headers(lines[:end], warnings)):
        name = _division_name(event, checked_name(heading[1:], line, "division"))
        high_word_line = body.pop(0) if body and not _is_player_line(body[0][1], body[1:]) else None
        players = player_lines(body)
        about_results = list(_name_warnings(players))
        rounds = rounds_of(players, about_results, cut_off_at=lines[-1][0] if end is None else None)
        people = [player for player in players if not player.is_bye]
        high_word = _high_word(*high_word_line, people, warnings) if high_word_line else None
        entrants = [Entrant(player.name, id=player.number, status="active") for player in people]
        event = importing.with_imported_division(event, name, entrants, rounds, high_word, pause=let_others_run)
        warnings += about_results
    if not event.entrants:
        raise FileError("The file lists no players.")
    if len(event.entrants) > fields.MAX_ENTRANTS:
        raise FileError(f"An event has at most {fields.MAX_ENTRANTS:,} players.")
    return importing.ImportedEvent(event, tuple(warnings), from_tou=True)


def _read_header(line: int, text: str, warnings: list[str]) -> Settings:
    header = HEADER.fullmatch(text)
    if not header:
        raise FileError("A TOU file starts with *M, the date and the event's name.", line)
    kind, day, month, year, name = header.groups()
    if day and len(day) == 4:  # The year was written first.
        day, year = year, day
    try:
        when = date.fromisoformat(f"{year}-{month or '':0>2}-{day or '':0>2}").isoformat()
    except ValueError:
        when = None
        warnings.append(f"Line {line}: the date is not a day written as DD.MM.YYYY. Set it in the event's settings.")
    if wins_only := kind.upper() == "N":
        warnings.append(f"Line {line}: the header *N says that margins are not to be trusted. Only wins decide ranks.")
    name = checked_name(name, line, "event's name") or importing.UNNAMED
    return Settings(name, when, "wespa", wins_only=wins_only)


def _without_repeated_headers(lines: NumberedLines, warnings: list[str]) -> NumberedLines:
    """Return the lines below the header, which Woogles writes again above each division. `*Masters` is no header."""
    (_, first), *others = lines
    kept = []
    for index, (line, text) in enumerate(others):
        if _END.match(text):
            continue
        header = HEADER.fullmatch(text)
        heads_a_division = any(following.startswith("*") for _, following in others[index + 1 : index + 2])
        if not (header and (header[2] or (text == first and heads_a_division))):
            kept.append((line, text))
        elif text.split() != first.split():
            warnings.append(f"Line {line}: this header differs from the first. All is read as one event.")
    return kept


def _is_player_line(text: str, below: NumberedLines) -> bool:
    """Return whether a division's first line is a player's, as it is where the line for the high word is left out."""
    words = text.split()
    numbers = list(takewhile(NUMBER.fullmatch, reversed(words)))
    if len(numbers) == len(words):
        return False
    if not numbers or not any(number.strip("0") for number in numbers):  # A player who has had no game, or a remark.
        opponents_below = [result.opponent for player in player_lines(below) for result in player.results]
        return not 0 < max(opponents_below, default=0) <= len(below)
    # A high word has one score, and perhaps zeros after it. A player has an opponent after each score.
    opponents = numbers[::2] if len(numbers) % 2 == 0 else numbers[:-1]
    return any(number.strip("0") for number in opponents)


def _split_divisions(lines: NumberedLines) -> list[NumberedLines]:
    divisions: list[NumberedLines] = []
    for line, text in lines:
        if text.startswith("*"):
            divisions.append([])
        elif not divisions:
            raise FileError("A division must start here, with a line such as *A.", line)
        divisions[-1].append((line, text))
    if len(divisions) > fields.MAX_DIVISIONS or len(lines) - 2 * len(divisions) > fields.MAX_ENTRANTS:
        raise FileError(f"An event has at most {fields.MAX_DIVISIONS} divisions and {fields.MAX_ENTRANTS:,} players.")
    return divisions


def _division_name(event: Event, written: str) -> str:
    """Return the name as written, with a number after it if an earlier division has the same."""
    taken = {name_key(division.name) for division in event.divisions}
    tries = (written or "A", *(f"{written[:90] or 'A'} ({number})" for number in range(2, len(taken) + 2)))
    return next(name for name in tries if name_key(name) not in taken)


def _high_word(line: int, text: str, players: Sequence[TouPlayer], warnings: list[str]) -> HighWord | None:
    text = " ".join(text.split())
    if not text.strip("0 "):
        return None
    for player in sorted(players, key=lambda player: -len(player.name)):
        for name in (player.name, player.name[:NAME_COLUMNS].strip()):
            if text.startswith(name) and (play := _HIGH_WORD.fullmatch(text[len(name) :].strip())):
                return HighWord(player.number, checked_name(play[1], line, "word"), int(play[2]))
    warnings.append(f"Line {line}: {text[:40]!r} is left out, as it is not the high word of a listed player.")
    return None


def _name_warnings(players: Sequence[TouPlayer]) -> Iterator[str]:
    times = Counter(name_key(player.name) for player in players)
    for player in players:
        if player.is_bye:
            yield f"Line {player.line}: {player.name} is taken to be nobody, and meeting them counts as a bye."
        elif times[name_key(player.name)] > 1:
            yield f"Line {player.line}: more than one player is called {player.name}."
