"""Writing a division as a tsh file."""

from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.core.errors import FileError
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.ranking import WinLoss
from scorekeeper.formats.tsh.division import score_without_a_game
from scorekeeper.formats.tsh.names import safe_label, safe_name
from scorekeeper.formats.written_names import check_written_apart, written_name
from scorekeeper.tournament.event import Division, Entrant, Event
from scorekeeper.tournament.reports.scorecards import ScorecardLine, division_scorecards
from scorekeeper.tournament.reports.teams import by_team

_P12_CODES = {True: 1, False: 2, None: 3}  # Went first, went second, or drew for it.


def write_tsh(event: Event, division: int, names: Mapping[int, str] | None = None) -> bytes:
    """Return one division's published rounds, with uncapped scores. A forfeited match is a bye on both lines.

    `names` has other spellings to write, by entrant.
    """
    group = event.division(division)
    cards = division_scorecards(event, division)
    check_written_apart(by_team(group.entrants), "team", safe_label)
    lines = []
    for entrant in group.entrants:
        let_others_run()
        by_round = {line.round: line for line in cards[entrant.id]}
        card = [
            by_round.get(each.number) or ScorecardLine(each.number, "absence", WinLoss()) for each in group.published
        ]
        name = (names or {}).get(entrant.id, entrant.name)
        lines.append("; ".join(_fields(event, group, entrant, name, card)).rstrip() + "\n")
    return "".join(lines).encode()


def _fields(event: Event, division: Division, entrant: Entrant, name: str, card: Sequence[ScorecardLine]) -> list[str]:
    matches = [line.match if line.kind in ("game", "unplayed") else None for line in card]
    opponents = [division.numbers[match.opponent(entrant.id)] if match else 0 for match in matches]
    off = (event.settings.forfeit_spread or -1) if entrant.missed == "forfeit" else 0
    keywords = {
        "board": _spaced(match.table if match else 0 for match in matches),
        "class": _label(entrant.prize_class, "class"),
        "country": _label(entrant.country, "country"),
        "lifeg": "" if entrant.games is None else str(entrant.games),
        "member": _label(entrant.member_number, "member number"),
        "nogame": " ".join(f"{line.round} {_kind(line)} {line.margin}" for line in card if _is_misstated(line)),
        "off": "" if entrant.status == "active" or not (card or entrant.status == "withdrawn") else str(off),
        "p12": _spaced(_P12_CODES[line.started] if match else 0 for line, match in zip(card, matches, strict=True)),
        "penalty": _spaced(line.penalty for line in card) if any(line.penalty for line in card) else "",
        "team": _label(entrant.team, "team"),
    }
    head = f"{written_name(name, make_safe=safe_name):23} {_spaced([entrant.rating, *opponents])}"
    known = [f"{keyword} {values}" for keyword, values in keywords.items() if values]
    # An event that was read before a field had a meaning here has it among the others.
    others = [field for field in entrant.extra if not keywords.get(field.partition(" ")[0].lower())]
    return [head, _spaced(_scores(entrant, card)), *known, *others]


def _label(text: str, what: str) -> str:
    return text and written_name(text, what, safe_label)


def _spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def _kind(line: ScorecardLine) -> str:
    return "bye" if line.kind == "walkover" else line.kind


def _is_misstated(line: ScorecardLine) -> bool:
    """Return whether a round without a game is not what its score says, as a bye worth 0 is not."""
    if line.kind in ("game", "unplayed"):
        return False
    return line.kind == "out" or score_without_a_game(line.kind, line.margin) != line.margin


def _scores(entrant: Entrant, card: Sequence[ScorecardLine]) -> list[int]:
    """Return a player's scores. tsh allows no gap in them, and tells a bye from a forfeit only by its sign."""
    waiting = next((line.round for line in card if line.kind == "unplayed"), len(card) + 1)
    if any(line.record.won or line.record.lost or line.margin for line in card[waiting:]):
        raise FileError(f"A tsh file cannot skip a result. Enter round {waiting} for {entrant.name} first.")
    for line in card:
        if line.match and line.match.result and line.match.result.winner:
            cause = f"{entrant.name}'s game in round {line.round} was decided otherwise"
            advice = "Export TOU, or correct that result to scores that show its winner."
            raise FileError(f"A tsh file shows a win only by the scores, and {cause}. {advice}")
    known = card[: waiting - 1]
    return [line.score if line.kind == "game" else score_without_a_game(line.kind, line.margin) for line in known]
