"""The lines of a score sheet as GCG events, each with a rack that other programs will take."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorekeeper.formats.gcg_notation import ADJUSTMENT, NO_RACK, face_value, faces_of, to_gcg
from scorekeeper.game.actions import Adjust, Exchange, Pass, Play
from scorekeeper.game.fields import MAX_POINTS
from scorekeeper.game.journal import Game
from scorekeeper.game.lines import ChallengeLine, Line, LostTurn, PlayLine
from scorekeeper.game.narration import label, remarks
from scorekeeper.game.outcome import Outcome
from scorekeeper.game.result_words import explanation
from scorekeeper.game.scoring import ScoredPlay
from scorekeeper.game.tiles import BLANK, spell

_STAND_IN = "The rack was not recorded; these tiles only stand in for it."


class Row(NamedTuple):
    """One event before its total is known. `text` is its rack and its action."""

    seat: int
    text: str
    points: int
    notes: tuple[str, ...] = ()
    minus: bool = False  # Points are taken, even if they come to 0.


class Extra(NamedTuple):
    """Points that GCG has no event for, with what they were for; or a time penalty, which needs no reason."""

    seat: int
    points: int
    reason: str | None


class Transcript:
    """A two-seat game as `rows`. Its `extras` come last, since other readers end the game at a time penalty."""

    def __init__(self, game: Game) -> None:
        self.game, self.tiles = game, game.setup.rules.tiles
        self.unplayed = self.tiles.counts.copy()
        self.rows: list[Row] = []
        self.extras: list[Extra] = []
        self.stand_ins = self.unfit_racks = 0
        self.rack_rows: list[Row] = []
        self._withdrawal: Row | None = None
        for line in game.lines:
            if line.seat is not None:
                self._take(line, line.seat)
        if game.outcome:
            self._end(game.outcome)
        self.rows += [row for extra in self.extras if extra.points > 0 for row in self._extra(extra)]
        self.rows += self.rack_rows
        self.rows += [row for extra in self.extras if extra.points < 0 for row in self._extra(extra)]

    def _take(self, line: Line, seat: int) -> None:
        match action := line.action:
            case Play() if isinstance(line, PlayLine) and line.scored:
                self._play(line, action, line.scored)
            case Exchange():
                self._exchange(action, seat)
            case Pass():
                self.rows.append(self._row(seat, "-", self._recorded(action.rack)))
            case LostTurn():
                self.rows.append(self._row(seat, "-", notes=("The turn was lost by challenging a good play.",)))
            case Adjust():
                self._adjust(action)
            case _ if isinstance(line, ChallengeLine):
                self._challenge(line)

    def _spelled(self, faces: Iterable[str]) -> str:
        text = to_gcg(spell(faces), self.tiles)
        return "".join(sorted(text)) if text == NO_RACK else text

    def _recorded(self, rack: str | None, holding: Iterable[str] = (), size: int = 0) -> tuple[str, ...]:
        """A rack as it was entered, if it could have been held: others take its tiles from those not yet played."""
        faces = faces_of(rack, self.tiles)
        if (
            Counter(holding) <= Counter(faces) <= self.unplayed
            and size <= len(faces) <= self.game.setup.rules.rack_size
        ):
            return faces
        self.unfit_racks += bool(rack)
        return ()

    def _row(
        self, seat: int, action: str, rack: tuple[str, ...] = (), size: int = 1, notes: tuple[str, ...] = ()
    ) -> Row:
        """An event worth nothing. Without a rack, `size` unplayed tiles stand in, plain letters first."""
        if not rack:
            spare = sorted(self.unplayed.elements(), key=lambda face: (len(face.encode()), face == BLANK))
            rack, notes = (*spare, *[BLANK] * size)[:size], (*notes, _STAND_IN)
            self.stand_ins += 1
        return Row(seat, f"{self._spelled(rack)} {action}", 0, notes)

    def _play(self, line: PlayLine, play: Play, scored: ScoredPlay) -> None:
        laid = tuple(tile.face for _, tile in play.laid)
        rack = self._spelled(self._recorded(play.rack, laid) or laid)
        word = to_gcg("".join(str(each.tile) if each.new else "." for each in scored.main.tiles), self.tiles)
        notes = tuple(remarks(self.game.setup, line))
        self.rows.append(Row(line.seat, f"{rack} {scored.main.at} {word}", scored.score, notes))
        self._withdrawal = Row(line.seat, f"{rack} --", -scored.score, minus=True)
        if not line.withdrawn:
            self.unplayed -= Counter(laid)
            reason = f"{label(line)} was announced as {line.points}, which stands, and is worth {scored.score}."
            self.extras.append(Extra(line.seat, line.points - scored.score, reason))

    def _exchange(self, exchange: Exchange, seat: int) -> None:
        back = faces_of(exchange.tiles, self.tiles)
        if len(back) != exchange.count or not Counter(back) <= self.unplayed:
            back = ()
        rack = self._recorded(exchange.rack, back, exchange.count) or back
        self.rows.append(self._row(seat, f"-{self._spelled(back) or exchange.count}", rack, exchange.count))

    def _challenge(self, line: ChallengeLine) -> None:
        said = tuple(remarks(self.game.setup, line))
        if not line.stands and self._withdrawal:
            self.rows.append(self._withdrawal._replace(notes=said))
        elif line.points > 0:
            self.rows += self._points(line.seat, line.points, said)
        elif self.rows:
            self.rows[-1] = self.rows[-1]._replace(notes=self.rows[-1].notes + said)
            self.extras.append(Extra(line.seat, line.points, " ".join(said)))

    def _adjust(self, adjust: Adjust) -> None:
        seat, points, faces = adjust.seat, adjust.points, faces_of(adjust.tiles, self.tiles)
        # Beside a going-out line, a rack penalty would change how that line is counted.
        alone = not (self.game.outcome and self.game.outcome.racks_counted)
        if adjust.kind == "challenge" and points > 0 and self.rows:
            self.rows += self._points(seat, points)
        elif adjust.kind == "rack" and faces and alone and points == -face_value(faces, self.tiles):
            self.rack_rows.append(self._penalty(seat, faces, points))
        elif adjust.kind == "time" and points < 0:
            self.extras.append(Extra(seat, points, None))
        else:
            self.extras.append(Extra(seat, points, adjust.note or ("Unplayed tiles" if adjust.kind == "rack" else "")))

    def _end(self, outcome: Outcome) -> None:
        out = outcome.seat if outcome.racks_counted else None
        if out is not None:
            left = self._spelled(outcome.tallies[1 - out].rack)
            self.rack_rows.append(Row(out, f"({left})", outcome.tallies[out].gained))
        for seat, tally in enumerate(outcome.tallies):
            if tally.rack and (out is None or self.game.setup.rules.ending == "transfer"):
                self.rack_rows.append(self._penalty(seat, tally.rack, tally.unplayed))
            self.extras.append(Extra(seat, tally.overtime, None))
            self.extras.append(Extra(seat, tally.settlement, explanation(self.game)[0]))

    def _penalty(self, seat: int, faces: tuple[str, ...], points: int) -> Row:
        return Row(seat, f"{self._spelled(faces)} ({self._spelled(faces)})", points, minus=True)

    def _extra(self, extra: Extra) -> Iterator[Row]:
        return self._points(extra.seat, extra.points, () if extra.reason is None else (f"{ADJUSTMENT} {extra.reason}",))

    def _points(self, seat: int, points: int, notes: tuple[str, ...] = ()) -> Iterator[Row]:
        """A bonus or a time penalty, in as many events as the limit on points needs."""
        action, sign = ("(challenge)", 1) if points > 0 else ("(time)", -1)
        for left in range(abs(points), 0, -MAX_POINTS):
            yield self._row(seat, action, notes=notes)._replace(points=sign * min(left, MAX_POINTS))
