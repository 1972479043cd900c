"""Reading the lines of one division. Each player has a line: `Name rating opponents; scores; keyword values; ...`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import cast, get_args

from scorekeeper.core.errors import FileError, MalformedError, RuleError
from scorekeeper.core.fields import MAX_POINTS
from scorekeeper.core.names import name_key
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.ratings import MAX_GAMES, MAX_RATING
from scorekeeper.formats.text_files import NumberedLines, checked_name
from scorekeeper.formats.tsh.names import NUMBER, tagged_number
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.tournament.fields import MAX_ENTRANTS, MAX_ROUNDS, MAX_RULINGS, MAX_TABLE, SitOutKind
from scorekeeper.tournament.importing import ImportedEvent, with_imported_division
from scorekeeper.tournament.rounds import Match, MatchResult, Round, Ruling, SitOut

# The last three are Scorekeeper's own. tsh keeps a field that it does not know.
_KEYWORDS_READ = ("p12", "board", "off", "lifeg", "class", "team", "penalty", "member", "country", "nogame")
# These follow from the scores, and would be out of date after the next result.
_KEYWORDS_DROPPED = ("newr", "rrank", "rcrank", "excwins")
_PENALTY_REASON = "Given in the tsh file"


@dataclass(frozen=True)
class _Player:
    """A player, whose id is their number in the file, and what they have for each round, counting from 0."""

    line: int
    entrant: Entrant
    opponents: dict[int, int]  # 0 is a bye.
    scores: dict[int, int]
    starts: dict[int, int]  # 1 for going first, and 2 for second.
    boards: dict[int, int]
    penalties: dict[int, int]
    exact_sit_outs: dict[int, SitOut]  # Those that a score alone would misstate.
    off: int | None  # Set once the player has withdrawn: the spread for each round that they miss.


def has_players(lines: NumberedLines) -> bool:
    return bool(_without_comments(lines))


def with_tsh_division(event: Event, name: str, lines: NumberedLines) -> ImportedEvent:
    """Return the event with one more division. The first one's withdrawn players show what a forfeit costs."""
    lines = _without_comments(lines)
    if not lines or len(lines) + len(event.entrants) > MAX_ENTRANTS:
        raise FileError(f"An event has from 1 to {MAX_ENTRANTS:,} players.")
    players = [_player_line(line, number, text) for number, (line, text) in enumerate(lines, 1)]
    warnings: list[str] = []
    count = max(len(player.opponents) for player in players)
    rounds = _with_draft(players, [_round(players, index, warnings) for index in range(count)], warnings)
    published = [each for each in rounds if each.published]
    warnings += _player_warnings(players, len(published))
    rulings = sorted(_penalties(players, published, warnings), key=lambda ruling: ruling.round)
    forfeits = [player.off for player in players if player.off and player.off < 0]
    if forfeits and not event.divisions:
        event = replace(event, settings=replace(event.settings, forfeit_spread=forfeits[0]))
    name = checked_name(name, None, "division")
    entrants = [each.entrant for each in players]
    if len(rulings) > MAX_RULINGS:
        raise FileError(f"A division has at most {MAX_RULINGS:,} rulings, and this one has {len(rulings):,} penalties.")
    try:
        event = with_imported_division(event, name, entrants, rounds, rulings=rulings, pause=let_others_run)
    except (MalformedError, RuleError) as error:
        raise FileError(error.message) from None
    return ImportedEvent(event, tuple(warnings))


def _without_comments(lines: NumberedLines) -> NumberedLines:
    return [(line, text) for line, text in lines if not text.lstrip().startswith("#")]


def _player_line(line: int, number: int, text: str) -> _Player:
    let_others_run()
    head, semicolon, rest = text.partition(";")
    written_scores, *others = rest.split(";")
    words = head.split()
    start = len(words) - len(list(takewhile(NUMBER.fullmatch, reversed(words))))
    if not 0 < start < len(words) or (not semicolon and len(words) > start + 1):
        raise FileError("A line of a tsh file has a name, a rating and the opponents, then ';' and the scores.", line)
    if any(map(NUMBER.fullmatch, words[1:start])):
        raise FileError(f"{words[start - 1][:20]!r} is not a rating or an opponent's number.", line)
    name = checked_name(" ".join(words[:start]), line)

    def numbers(text: str, what: str, low: int, high: int) -> dict[int, int]:
        for word in text.split():
            if not NUMBER.fullmatch(word) or not low <= int(word) <= high:
                raise FileError(f"{name} has {word[:20]!r} for {what}, not a number from {low:,} to {high:,}.", line)
        return dict(enumerate(map(int, text.split())))

    fields = [(*field.split(None, 1), "")[:2] for field in others if field.strip()]
    known = {keyword.lower(): values for keyword, values in fields}
    unread = [field for field in fields if field[0].lower() not in _KEYWORDS_READ + _KEYWORDS_DROPPED]
    off = numbers(known["off"], "'off'", -MAX_POINTS, MAX_POINTS).get(0, 0) if "off" in known else None
    entrant = Entrant(
        name,
        rating=numbers(words[start], "a rating", 0, MAX_RATING)[0],
        prize_class=checked_name(known.get("class", ""), line, "class"),
        team=checked_name(known.get("team", ""), line, "team"),
        games=numbers(known.get("lifeg", ""), "'lifeg'", 0, MAX_GAMES).get(0),
        member_number=checked_name(known.get("member", ""), line, "member number") or tagged_number(name),
        country=checked_name(known.get("country", ""), line, "country"),
        id=number,
        status="active" if off is None else "withdrawn",
        missed="absence" if off is not None and off >= 0 else "forfeit",
        extra=tuple(" ".join([keyword, *values.split()]) for keyword, values in unread),
    )
    opponents = dict(enumerate(map(int, words[start + 1 :])))
    scores = numbers(written_scores, "a score", -MAX_POINTS, MAX_POINTS)
    starts = numbers(known.get("p12", ""), "'p12'", 0, 9)
    boards = numbers(known.get("board", ""), "a board", 0, MAX_TABLE)
    penalties = numbers(known.get("penalty", ""), "a penalty", -MAX_POINTS, MAX_POINTS)
    if len(scores) > len(opponents):
        raise FileError(f"{name} has more scores than opponents.", line)
    if len(opponents) > MAX_ROUNDS:
        raise FileError(f"{name} has more than {MAX_ROUNDS} rounds.", line)
    return _Player(line, entrant, opponents, scores, starts, boards, penalties, _nogame(number, known), off)


def _nogame(entrant: int, fields: dict[str, str]) -> dict[int, SitOut]:
    """Read the field `nogame`: a round, a kind and a spread for each, such as `3 absence -20 5 bye 0`."""
    words = fields.get("nogame", "").split()
    return {
        int(number) - 1: SitOut(entrant, cast(SitOutKind, kind), int(spread))
        for number, kind, spread in zip(words[::3], words[1::3], words[2::3], strict=False)
        if NUMBER.fullmatch(number) and kind in get_args(SitOutKind) and NUMBER.fullmatch(spread)
        if abs(int(spread)) <= MAX_POINTS
    }


def score_without_a_game(kind: str, spread: int) -> int:
    """Return the score that stands for a round without a game. Its sign is all that tells a win from a loss."""
    sign = {"bye": 1, "walkover": 1, "forfeit": -1}.get(kind, 0)
    return sign * max(1, sign * spread)


def _round(players: Sequence[_Player], index: int, warnings: list[str]) -> Round:
    matches, sit_outs = [], []
    for player in players:
        let_others_run()
        number, opponent = player.entrant.id, player.opponents.get(index)
        if opponent == 0:
            sit_outs.append(_sit_out(player, index))
        elif opponent is not None:
            meets = f"In round {index + 1} {player.entrant.name} meets"
            if opponent == number or not 0 < opponent <= len(players):
                raise FileError(f"{meets} player {opponent}, who is not another player in the file.", player.line)
            other = players[opponent - 1]
            if other.opponents.get(index) != number:
                raise FileError(f"{meets} {other.entrant.name}, but line {other.line} says otherwise.", player.line)
            if number < opponent:
                matches.append(_match(player, other, index, warnings))
    return Round(index + 1, True, tuple(matches), tuple(sit_outs))


def _sit_out(player: _Player, index: int) -> SitOut:
    spread = player.scores.get(index)
    if spread is None:
        return SitOut(player.entrant.id, "bye" if player.off is None else player.entrant.missed, pending=True)
    exact = player.exact_sit_outs.get(index)
    if exact and score_without_a_game(exact.kind, exact.spread or 0) == spread:  # Unless it was changed in tsh.
        return exact
    if spread == 0:
        return SitOut(player.entrant.id, "absence", spread)
    return SitOut(player.entrant.id, "bye" if spread > 0 else "forfeit", spread)


def _match(one: _Player, other: _Player, index: int, warnings: list[str]) -> Match:
    where = f"Line {one.line}: in round {index + 1}, of {one.entrant.name} and {other.entrant.name},"
    starts = one.starts.get(index), other.starts.get(index)
    one_starts = starts[0] == 1 or starts[1] == 2
    other_starts = starts[0] == 2 or starts[1] == 1
    if one_starts and other_starts:
        warnings.append(f"{where} both are said to go {'first' if starts[0] == 1 else 'second'}, so neither counts.")
    elif other_starts:
        one, other = other, one
    score, against = one.scores.get(index), other.scores.get(index)
    if (score is None) != (against is None):
        warnings.append(f"{where} only one has a score. The game has no result until both are entered.")
    table = one.boards.get(index) or other.boards.get(index) or 0
    starter = one.entrant.id if one_starts != other_starts else None
    slip = None if score is None or against is None else MatchResult("file", (score, against))
    return Match(0, (one.entrant.id, other.entrant.id), table, starter, slip=slip)


def _with_draft(players: Sequence[_Player], rounds: list[Round], warnings: list[str]) -> list[Round]:
    """Make the first unplayed round that leaves out an active player a draft of fixed pairs, and drop later ones."""
    active = {player.entrant.id for player in players if player.off is None}
    played = max((each.number for each in rounds if each.begun), default=0)
    # Someone who was already missing from a played round does not make a later one a draft.
    expected = active.intersection(rounds[played - 1].places) if played else active
    draft = next((each for each in rounds[played:] if not expected.issubset(each.places)), None)
    if draft is None:
        return rounds
    later = ", and what follows it is not read" if draft.number < len(rounds) else ""
    warnings.append(f"Round {draft.number} is only partly paired. It is a draft that counts for nothing yet{later}.")
    matches = tuple(replace(each, fixed=True) for each in draft.matches if active.issuperset(each.entrants))
    sit_outs = tuple(replace(each, fixed=True, pending=False) for each in draft.sit_outs if each.entrant in active)
    return [*rounds[: draft.number - 1], Round(draft.number, False, matches, sit_outs)]


def _penalties(players: Sequence[_Player], rounds: Sequence[Round], warnings: list[str]) -> Iterator[Ruling]:
    for player in players:
        for index, spread in player.penalties.items():
            if spread and index < len(rounds) and player.entrant.id in rounds[index].places:
                yield Ruling(0, "penalty", index + 1, (player.entrant.id,), _PENALTY_REASON, spread)
            elif spread:
                who = f"Line {player.line}: {player.entrant.name}"
                warnings.append(f"{who} has a penalty in round {index + 1}, but no place in it. It is left out.")


def _player_warnings(players: Sequence[_Player], rounds: int) -> Iterator[str]:
    first_lines: dict[str, int] = {}
    for player in players:
        who = f"Line {player.line}: {player.entrant.name}"
        if first_lines.setdefault(name_key(player.entrant.name), player.line) != player.line:
            yield f"{who} has the name of an earlier player."
        if len(player.opponents) < rounds:
            yield f"{who} has nothing from round {len(player.opponents) + 1} on. Those rounds do not count."
        if any(player.opponents.get(index) == 0 for index in range(len(player.scores), rounds)):
            yield f"{who} has a bye without a score. It counts once a result of its round is entered."
        if player.off and player.off > 0:
            yield f"{who} has withdrawn at {player.off:+} a round. Rounds still to come will be absences."
