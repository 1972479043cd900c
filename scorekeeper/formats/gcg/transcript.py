"""A game's turns as GCG events, each with a rack that other programs will accept."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from scorekeeper.core.fields import MAX_POINTS
from scorekeeper.core.pausing import with_pauses
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.gcg.notation import ADJUSTMENT, NO_RACK, Faces, face_value, faces_of, to_gcg
from scorekeeper.formats.gcg.parsing import EventKind
from scorekeeper.game.actions import Adjust, Exchange, Pass, Play
from scorekeeper.game.engine.apply import apply
from scorekeeper.game.engine.lines import ChallengeLine, LostTurn, PlayLine, ScoreLine
from scorekeeper.game.engine.outcome import Outcome
from scorekeeper.game.engine.scoring import ScoredPlay
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.tiles import BLANK, read_rack, spell
from scorekeeper.game.game import Game
from scorekeeper.game.previews import known_racks
from scorekeeper.wording.game.narration import label, remarks
from scorekeeper.wording.game.results import explanation

_STAND_IN = "The rack was not recorded; these tiles only stand in for it."
_STAND_IN_KEPT = "The tiles kept are not known; the last tile of this rack only stands in for them."
_STAND_IN_BACK = "The tiles put back were not recorded; these only stand in for them."


class GcgRow(NamedTuple):
    """One event, before its running total is known. `rack` and `action` are as the file spells them."""

    seat: int
    kind: EventKind
    rack: str
    action: str
    points: int = 0
    notes: tuple[str, ...] = ()

    def with_notes(self, *notes: str) -> "GcgRow":
        return self._replace(notes=(*self.notes, *notes))


class _HeldTiles(NamedTuple):
    tiles: Faces | None  # What a seat held at one moment, or None if that is not known.
    number: int | None = None  # How many it held, if the pouch was empty.


class Transcript:
    """A two-seat game as GCG `rows`. Extra points come last, since other programs end a game at a time penalty."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.tiles = game.setup.rules.tiles
        self.unplayed = self.tiles.counts.copy()
        self.rows: list[GcgRow] = []
        # Points that GCG has no event for. Only a time penalty's note is None.
        self.extras = [Adjust(seat, points, "Handicap") for seat, points in enumerate(game.setup.handicaps)]
        self.stand_ins = 0  # How often tiles had to be made up.
        self.unfit_racks = 0  # How many entered racks could not have been held.
        self.rack_rows: list[GcgRow] = []  # Those that give or take points for unplayed tiles.
        self._withdrawal: GcgRow | None = None  # The row that would take back the latest play.
        self._final_racks = _final_racks(game)
        for line, seat, held in _holdings(game, self._final_racks):
            let_others_run()
            self._add_line(line, seat, held)
        if game.outcome:
            self._add_ending(game.outcome)
        self._add_extras(extra for extra in self.extras if extra.points > 0)
        self.rows += self.rack_rows
        self._add_extras(extra for extra in self.extras if extra.points < 0)

    def _add_line(self, line: ScoreLine, seat: int, held: _HeldTiles) -> None:
        match action := line.action:
            case Play() if isinstance(line, PlayLine) and line.scored:
                self._add_play(line, action, line.scored, held)
            case Exchange():
                self._add_exchange(action, seat, held)
            case Pass():
                self._add_row(seat, "pass", "-", self._rack(held, action.rack), 0)
            case LostTurn():
                self._add_row(seat, "pass", "-", self._rack(held), 0, "The turn was lost by challenging a good play.")
            case Adjust():
                self._add_adjustment(action, held)
            case _ if isinstance(line, ChallengeLine):
                self._add_challenge(line, held)

    def _add_row(self, seat: int, kind: EventKind, action: str, rack: Faces, points: int, *notes: str) -> None:
        """Add an event. If no rack is known, one tile stands in for it."""
        if not rack:
            rack, notes = self._stand_ins(1), (*notes, _STAND_IN)
        self.rows.append(GcgRow(seat, kind, self._spelled(rack), action, points, notes))

    def _add_points(self, seat: int, points: int, held: _HeldTiles, *notes: str) -> None:
        """Add a bonus or a time penalty, split into as many events as the limit on points needs."""
        kind: EventKind = "challenge" if points > 0 else "time"
        for left in range(abs(points), 0, -MAX_POINTS):
            part = min(left, MAX_POINTS)
            self._add_row(seat, kind, f"({kind})", self._rack(held), part if points > 0 else -part, *notes)

    def _add_extras(self, extras: Iterable[Adjust]) -> None:
        for extra in extras:
            notes = () if extra.note is None else (f"{ADJUSTMENT} {extra.note}",)
            self._add_points(extra.seat, extra.points, _HeldTiles(self._final_racks[extra.seat]), *notes)

    def _spelled(self, faces: Iterable[str]) -> str:
        text = to_gcg(spell(faces), self.tiles)
        return "".join(sorted(text)) if text == NO_RACK else text

    def _rack(self, held: _HeldTiles, entered: str | None = None, leaving: Faces = (), least: int = 0) -> Faces:
        """Return the rack to write: the one that the rest of the game shows, or else the one that was entered.

        A rack must hold the tiles `leaving` it and at `least` so many, and none that are on the board, or other
        programs refuse it. If neither rack can be right, the result is empty.
        """

        def possible(faces: Faces, most: int) -> Faces:
            fits = Counter(leaving) <= Counter(faces) <= self.unplayed and least <= len(faces) <= most
            return faces if fits else ()

        size = self.game.setup.rules.rack_size
        known = possible(held.tiles or (), size)
        recorded = possible(faces_of(entered, self.tiles), max(held.number or size, len(leaving), len(known)))
        if known and not Counter(recorded) <= Counter(known):
            recorded = ()
        self.unfit_racks += bool(entered) and not recorded
        return known if len(known) > len(recorded) else recorded

    def _stand_ins(self, count: int, besides: Faces = ()) -> Faces:
        """Return `count` unplayed tiles, to write where the real ones are not known."""
        self.stand_ins += 1
        spare = _plain_first((self.unplayed - Counter(besides)).elements())
        return (*spare, *[BLANK] * count)[:count]

    def _add_play(self, line: PlayLine, play: Play, scored: ScoredPlay, held: _HeldTiles) -> None:
        laid = tuple(tile.face for _, tile in play.laid)
        faces = self._rack(held, play.rack, laid) or laid
        notes = tuple(remarks(self.game.setup, line))
        # Once the pouch is empty, Woogles takes a play of every tile on the written rack for going out.
        keeps_some = held.number is not None and len(laid) < (held.number if held.tiles is None else len(held.tiles))
        if len(faces) == len(laid) and keeps_some and self.unplayed - Counter(laid):
            faces, notes = faces + self._stand_ins(1, besides=laid), (*notes, _STAND_IN_KEPT)
        word = to_gcg("".join(str(each.tile) if each.new else "." for each in scored.main.tiles), self.tiles)
        self._add_row(line.seat, "play", f"{scored.main.at} {word}", faces, scored.score, *notes)
        self._withdrawal = GcgRow(line.seat, "withdrawal", self._spelled(faces), "--", -scored.score)
        if not line.withdrawn:
            self.unplayed -= Counter(laid)
            reason = f"{label(line)} was announced as {line.points}, which stands, and is worth {scored.score}."
            self.extras.append(Adjust(line.seat, line.points - scored.score, reason))

    def _add_exchange(self, exchange: Exchange, seat: int, held: _HeldTiles) -> None:
        back, count = faces_of(exchange.tiles, self.tiles), exchange.count
        if len(back) != count or not Counter(back) <= self.unplayed:
            back = ()
        rack = self._rack(held, exchange.rack, back, count) or back
        notes: tuple[str, ...] = ()
        if not rack:
            rack, notes = self._stand_ins(count), (_STAND_IN,)
        if not back:
            # Macondo reads "-3" as the first three bytes of the rack, so those must be whole tiles.
            rack = _plain_first(rack)
            if any(len(face.encode()) > 1 for face in rack[:count]):
                back, notes = rack[:count], (*notes, _STAND_IN_BACK)
        self._add_row(seat, "exchange", f"-{self._spelled(back) or count}", rack, 0, *notes)

    def _add_challenge(self, line: ChallengeLine, held: _HeldTiles) -> None:
        said = remarks(self.game.setup, line)
        if not line.stands and self._withdrawal:
            self.rows.append(self._withdrawal.with_notes(*said))
        elif line.points > 0:
            self._add_points(line.seat, line.points, held, *said)
        elif self.rows:
            self.rows[-1] = self.rows[-1].with_notes(*said)
            self.extras.append(Adjust(line.seat, line.points, " ".join(said)))

    def _add_adjustment(self, adjust: Adjust, held: _HeldTiles) -> None:
        seat, points, faces = adjust.seat, adjust.points, faces_of(adjust.tiles, self.tiles)
        # Beside a going-out line, a rack penalty would change how that line is counted.
        alone = not (self.game.outcome and self.game.outcome.racks_counted)
        if adjust.kind == "challenge" and points > 0 and self.rows:
            self._add_points(seat, points, held)
        elif adjust.kind == "rack" and faces and alone and points == -face_value(faces, self.tiles):
            self._add_penalty(seat, faces, points)
        elif adjust.kind == "time" and points < 0:
            self.extras.append(Adjust(seat, points))
        else:
            self.extras.append(Adjust(seat, points, adjust.note or ("Unplayed tiles" if adjust.kind == "rack" else "")))

    def _add_ending(self, outcome: Outcome) -> None:
        out = outcome.seat if outcome.racks_counted else None
        if out is not None:
            left = self._spelled(outcome.tallies[1 - out].rack)
            self.rack_rows.append(GcgRow(out, "out", "", f"({left})", outcome.tallies[out].gained))
        for seat, tally in enumerate(outcome.tallies):
            if tally.rack and (out is None or self.game.setup.rules.ending == "transfer"):
                self._add_penalty(seat, tally.rack, tally.unplayed)
            self.extras.append(Adjust(seat, tally.overtime))
            self.extras.append(Adjust(seat, tally.settlement, explanation(self.game)[0]))

    def _add_penalty(self, seat: int, faces: Faces, points: int) -> None:
        self.rack_rows.append(GcgRow(seat, "penalty", self._spelled(faces), f"({self._spelled(faces)})", points))


def _plain_first(faces: Iterable[str]) -> Faces:
    """Sort tiles: the letters A to Z, then blanks, then accented letters and tiles of several letters."""
    return tuple(sorted(faces, key=lambda face: (len(face.encode()), face == BLANK)))


def _final_racks(game: Game) -> list[Faces | None]:
    """Return each seat's unplayed tiles, as they were counted or as the board leaves them. None is unknown.

    Nothing is worked out before the game is finished, so a file never does a player's tile tracking for them.
    """
    outcome, state = game.outcome, game.state
    if outcome and outcome.racks_counted:
        counted = Counter(face for tally in outcome.tallies for face in tally.rack)
        if counted and counted <= state.unseen:
            return [tally.rack for tally in outcome.tallies]
    if outcome and state.out is not None and any(racks := known_racks(state)):
        return [read_rack(rack) for rack in racks]
    return [None] * len(game.setup.seats)


def _holdings(game: Game, final_racks: list[Faces | None]) -> list[tuple[ScoreLine, int, _HeldTiles]]:
    """Return each line that has a seat, with that seat and what it held just before, working back from the end.

    A seat that draws no more tiles holds exactly those that it goes on to play and those that it has left at the end.
    """
    states = list(accumulate(with_pauses(game.actions, let_others_run), apply, initial=GameState.start(game.setup)))
    racks = list(final_racks)
    found = []
    for line in reversed(game.lines):
        if line.seat is None:
            continue
        before, rack = states[line.index], racks[line.seat]
        if isinstance(line.action, Exchange):
            rack = None
        elif isinstance(line, PlayLine) and isinstance(line.action, Play) and not line.withdrawn:
            laid = tuple(tile.face for _, tile in line.action.laid)
            rack = None if rack is None or before.pouch else laid + rack
        racks[line.seat] = rack
        found.append((line, line.seat, _HeldTiles(rack, None if before.pouch else before.racks[line.seat])))
    return found[::-1]
