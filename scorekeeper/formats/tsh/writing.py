"""Writing a division as a tsh file."""

from collections.abc import Iterable, Sequence

from scorekeeper.core.errors import FileError
from scorekeeper.core.ranking import WinLoss
from scorekeeper.formats.tsh.reading import NUMBER
from scorekeeper.tournament.event import Division, Entrant, Event
from scorekeeper.tournament.reports.scorecards import ScorecardLine, division_scorecards

_P12_CODES = {True: 1, False: 2, None: 3}  # Went first, went second, or drew for it.


def write_tsh(event: Event, division: int) -> bytes:
    """Return one division's published rounds, with uncapped scores. A forfeited match is a bye on both lines."""
    group = event.division(division)
    cards = division_scorecards(event, division)
    lines = []
    for entrant in group.entrants:
        by_round = {line.round: line for line in cards[entrant.id]}
        card = [by_round.get(each.number, ScorecardLine(each.number, "absence", WinLoss())) for each in group.published]
        lines.append("; ".join(_fields(event, group, entrant, card)).rstrip() + "\n")
    return "".join(lines).encode()


def _fields(event: Event, division: Division, entrant: Entrant, card: Sequence[ScorecardLine]) -> list[str]:
    matches = [line.match if line.kind in ("game", "unplayed") else None for line in card]
    opponents = [division.numbers[match.opponent(entrant.id)] if match else 0 for match in matches]
    off = (event.settings.forfeit_spread or -1) if entrant.missed == "forfeit" else 0
    keywords = {
        "board": _spaced(match.table if match else 0 for match in matches),
        "class": entrant.prize_class.replace(";", ","),
        "lifeg": "" if entrant.games is None else str(entrant.games),
        "off": "" if entrant.status == "active" or not (card or entrant.status == "withdrawn") else str(off),
        "p12": _spaced(_P12_CODES[line.started] if match else 0 for line, match in zip(card, matches, strict=True)),
        "team": entrant.team.replace(";", ","),
    }
    head = f"{_safe_name(entrant.name):23} {_spaced([entrant.rating, *opponents])}"
    known = [f"{keyword} {values}" for keyword, values in keywords.items() if values]
    return [head, _spaced(_scores(entrant, card)), *known, *entrant.extra]


def _spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def _safe_name(name: str) -> str:
    """Return a name in a form that no reader takes for a comment, for two fields or for a rating."""
    words = name.replace(";", ",").split()
    name = "_".join(words) + "_" * (len(words) == 1) if any(map(NUMBER.fullmatch, words)) else " ".join(words)
    return f"_{name}" if name.startswith("#") else name


def _scores(entrant: Entrant, card: Sequence[ScorecardLine]) -> list[int]:
    """Return a player's scores. tsh allows no gap in them, and tells a bye from a forfeit only by its sign."""
    waiting = next((line.round for line in card if line.kind == "unplayed"), len(card) + 1)
    if any(line.record != WinLoss() for line in card[waiting:]):
        raise FileError(f"A tsh file cannot skip a result. Enter round {waiting} for {entrant.name} first.")
    for line in card:
        if line.match and line.match.result and line.match.result.winner:
            cause = f"{entrant.name}'s game in round {line.round} was decided otherwise"
            advice = "Export TOU, or correct that result to scores that show its winner."
            raise FileError(f"A tsh file shows a win only by the scores, and {cause}. {advice}")
    awarded = {"bye": 1, "walkover": 1, "forfeit": -1, "absence": 0}
    return [
        line.score if line.kind == "game" else awarded[line.kind] * max(1, awarded[line.kind] * line.margin)
        for line in card[: waiting - 1]
    ]
