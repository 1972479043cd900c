"""Writing an event as a TOU file."""

import re
from collections.abc import Mapping

from scorekeeper.core.errors import FileError
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.tou.results import BYE_NAME, HEADER, LOSS, NAME_COLUMNS, NUMBER, WIN, outcome_of
from scorekeeper.formats.written_names import written_name
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.reports.prizes import division_high_words
from scorekeeper.tournament.reports.scorecards import ScorecardLine, division_scorecards
from scorekeeper.tournament.rounds import SitOut


def write_tou(event: Event, names: Mapping[int, str] | None = None, line_end: str = "\n") -> bytes:
    """Return every division's published rounds. For a round without a game, a player is their own opponent.

    With `names`, only those entrants are listed, and so spelt. They must include all who have played a game.
    """
    written = {each.id: each.name for each in event.entrants} if names is None else names
    settings = event.settings
    if settings.date is None:
        raise FileError("A TOU file needs the event's date. Set it in the event's settings.")
    day = ".".join(reversed(settings.date.split("-")))
    lines = [f"*{'N' if settings.wins_only else 'M'}{day} {written_name(settings.name, 'event’s name')}"]
    for division in event.divisions:
        cards = {id_: card for id_, card in division_scorecards(event, division.id).items() if id_ in written}
        numbers = {entrant: number for number, entrant in enumerate(cards, 1)}
        if cards or names is None:
            lines += [f"*{written_name(division.name, 'division', _safe_division)}", _high_word_line(division, written)]
        for entrant, card in cards.items():
            let_others_run()
            by_round = {line.round: line for line in card}
            rounds = [_round_cells(event, numbers, entrant, by_round.get(each.number)) for each in division.published]
            text = "".join(f" {result:>4} {opponent:>3}" for result, opponent in rounds)
            lines.append(f"{written_name(written[entrant], make_safe=_safe_name):{NAME_COLUMNS}}{text}")
    return line_end.join([*lines, "*** END OF FILE ***", ""]).encode()


def _safe_name(name: str) -> str:
    """Return a name in a form that no reader takes for a division, for numbers or for the bye."""
    name = BYE_NAME.sub(r"\g<0>_", re.sub(r"^\*", "_", name))
    words = name.split()
    short_number_last = len(words) > 1 and re.fullmatch("[0-9]{1,2}", words[-1])
    doubtful = any(NUMBER.match(word) or word.endswith("+") for word in (words[:-1] if short_number_last else words))
    if not doubtful:
        return name
    return "_".join(words) + "_" * (len(words) == 1 or name.endswith("+"))


def _safe_division(name: str) -> str:
    """Return a division's name in a form that no reader takes for the file's header or its end."""
    name = name.lstrip("* ") or "A"
    header = HEADER.fullmatch(f"*{name}")
    return f"_{name}" if header and header[2] else name


def _safe_word(word: str) -> str:
    """Return a high word in a form that no reader takes for a result."""
    word = word.replace(" ", "")
    return f"{word}_" if NUMBER.fullmatch(word) else word


def _high_word_line(division: Division, names: Mapping[int, str]) -> str:
    for high in [each for each in division_high_words(division) if each.entrant in names][:1]:
        name = written_name(names[high.entrant], make_safe=_safe_name)[:NAME_COLUMNS]
        word = written_name(high.word, "word", _safe_word)
        return f"{name:{NAME_COLUMNS}}{word:15} {high.points:3}"
    return f"{0:39}"


def _round_cells(event: Event, numbers: Mapping[int, int], entrant: int, line: ScorecardLine | None) -> tuple[str, str]:
    """Return the result and the opponent, as they are written. A bye is 2001, a win with one point."""
    if line is None or line.kind == "unplayed":
        return "0", "0"
    if line.kind != "game" or line.opponent is None:
        place = event.division_of(entrant).rounds[line.round - 1].places[entrant]
        written = place.written if isinstance(place, SitOut) else None
        return written or ("2001" if line.record.won else "0"), str(numbers[entrant])
    outcome = outcome_of(line.record.won, line.record.lost)
    if not -1000 < line.score < (8000 if outcome == WIN else 1000):
        who = event.name(entrant)
        raise FileError(f"A TOU file cannot hold the {line.score} that {who} has in round {line.round}.")
    result = f"{'' if outcome == LOSS else outcome}{line.score}" if line.score < 0 else str(1000 * outcome + line.score)
    return result, f"{'+' if line.started else ''}{numbers[line.opponent]}"
