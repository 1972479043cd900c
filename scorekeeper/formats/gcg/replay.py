"""Entering the events of a GCG file into a game, as a scorekeeper would with that record in hand."""

from collections import Counter
from dataclasses import replace

from scorekeeper.core.errors import FileError, MalformedError, QuestionError, RuleError
from scorekeeper.core.fields import MAX_NAME, MAX_NOTE, MAX_POINTS, MAX_WORD
from scorekeeper.core.phrases import counted, signed
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.gcg.notation import ADJUSTMENT, Faces, face_value, faces_of, from_gcg
from scorekeeper.formats.gcg.parsing import GcgEvent, GcgFile
from scorekeeper.formats.recounts import MisscoredPlay
from scorekeeper.game.actions import Action, Adjust, Challenge, Exchange, Finish, Pass, Play, TilesLeft
from scorekeeper.game.checks.tile_counts import doubt_sentence
from scorekeeper.game.engine.copying import with_item
from scorekeeper.game.equipment.tiles import read_rack, spell
from scorekeeper.game.game import Game
from scorekeeper.game.rules import Rules
from scorekeeper.game.setup import Seat, set_up
from scorekeeper.wording.game.narration import label


class GcgReplay:
    """A file's game under one set of rules. Of the `checked` scores in the file, `agreed` are right by those rules."""

    def __init__(self, gcg: GcgFile, rules: Rules) -> None:
        self.events = gcg.events
        self.tiles = rules.tiles
        self.rack_lines = [event for event in gcg.events if event.kind in ("out", "penalty")]  # For unplayed tiles.
        moves = [event for event in gcg.events if event.kind in ("play", "exchange", "withdrawal")]
        self.last_move = moves[-1].line if moves else 0  # A line of the file.
        self.final_racks = self._final_racks()
        first = next((event.player for event in gcg.events if event.kind in ("play", "pass", "exchange")), 0)
        self.seats = (first, 1 - first)  # The seat of each player, and equally the player in each seat.
        self.names = tuple(gcg.names[player][:MAX_NAME].strip() for player in (0, 1))
        if self.names[0] == self.names[1]:
            self.names = tuple(gcg.nicknames[player][:MAX_NAME] for player in (0, 1))
        self.misscored: list[MisscoredPlay] = []
        self.warnings: list[tuple[int, str]] = []
        self.agreed = self.checked = 0
        self.line = 0  # The line of the event that is being entered.
        if {event.kind for event in self.rack_lines} == {"out", "penalty"}:
            rules = replace(rules, ending="transfer")
        try:
            self.game = Game.load(set_up("Imported GCG", rules, [Seat((self.names[player],)) for player in self.seats]))
            for event in gcg.events:
                let_others_run()
                self.line = event.line
                self._enter_event(event, self.seats[event.player])
        except (RuleError, MalformedError) as error:
            raise FileError(error.message, self.line or None) from None
        if not self.game.outcome:
            self._warn("The record stops with no ending, so the game is unfinished and no unplayed tiles are counted.")

    def _enter_event(self, event: GcgEvent, seat: int) -> None:
        match event.kind:
            case "play":
                self._enter_play(event, seat)
            case "exchange":
                self._enter_exchange(event, seat)
            case "pass" if self.game.status != "playing" and event.line > self.last_move:
                self._warn("This pass comes after the game has ended, and is left out.")
            case "pass":
                self._give_turn(seat)
                self._enter(Pass(self._rack(event.rack)))
            case "withdrawal":
                play = self.game.state.open_play
                if play is None or play.line.seat != seat:
                    raise MalformedError(f"There is no play of {self.game.setup.name(seat)}'s just above to withdraw.")
                self._enter(Challenge(by=1 - seat, ruling="invalid"))
            case "challenge" | "time" if event.note.startswith(ADJUSTMENT):
                self._enter(Adjust(seat, event.score, event.note.removeprefix(ADJUSTMENT).strip()[:MAX_NOTE] or None))
            case "challenge" | "time":
                self._enter(Adjust(seat, event.score, kind=event.kind))
            case "out" | "penalty":
                self._enter_rack_line(event, seat)

    def _enter(self, action: Action) -> None:
        self.game = self.game.enter(action)

    def _enter_confirmed(self, action: Play | Finish) -> None:
        """Enter an action whatever the tile counts say. It is marked as confirmed only if they doubt it."""
        try:
            self.game = self.game.enter_well_formed(action)  # Nearly every event comes this way, so it must be quick.
        except QuestionError:
            self._enter(replace(action, confirmed=True))

    def _warn(self, sentence: str) -> None:
        self.warnings.append((self.line, sentence))

    def _check_score(self, recorded: int, worth: int) -> bool:
        self.checked += 1
        self.agreed += recorded == worth
        return recorded == worth

    def _rack(self, written: str) -> str | None:
        """Return a rack as the engine spells it, or None if nobody could hold it. A rack is only a hint."""
        faces = faces_of(written, self.tiles)
        return spell(faces) if 0 < len(faces) <= self.game.setup.rules.rack_size else None

    def _give_turn(self, seat: int) -> None:
        """Make it this seat's turn, even if the counts have ended the game or it has just moved."""
        state, name = self.game.state, self.game.setup.name
        if (out := state.out) is not None:
            self._warn(f"By the count {name(out)} has gone out, but play goes on. The count was set to allow it.")
            later = (each for each in self.events if each.line >= self.line and self.seats[each.player] == out)
            held = len(read_rack(next((self._rack(each.rack) for each in later), None) or "?"))
            self._enter(TilesLeft(0, with_item(state.racks, out, held)))
        if state.turn != seat:
            self._warn(f"{name(seat)} moves twice in a row, so a pass was entered for {name(state.turn)}.")
            self._enter(Pass())

    def _enter_play(self, event: GcgEvent, seat: int) -> None:
        self._give_turn(seat)
        word = from_gcg(event.tiles.replace("(", "").replace(")", ""), self.tiles)
        if not 0 < len(word) <= MAX_WORD:
            raise MalformedError(f"A play's word has from 1 to {MAX_WORD} characters.")
        announced = event.score if abs(event.score) <= MAX_POINTS else None
        self._enter_confirmed(Play(event.at.upper(), word, announced, self._rack(event.rack)))
        line = self.game.lines[-1]
        if line.doubt:
            self._warn(f"{doubt_sentence(self.game.setup, line.doubt)} The play is scored as it lies.")
        if not self._check_score(event.score, line.points):
            self.misscored.append(MisscoredPlay(event.line, seat, label(line), event.score, line.points))

    def _enter_exchange(self, event: GcgEvent, seat: int) -> None:
        self._give_turn(seat)
        state = self.game.state
        written = from_gcg(event.tiles, self.tiles)
        count = int(written) if written.isdecimal() else len(read_rack(written))
        if not 1 <= count <= state.rules.rack_size:
            count = max(1, min(count, state.rules.rack_size))
            self._warn(f"No rack could make this exchange. It was entered as one of {counted(count, 'tile')}.")
        exchange = Exchange(count, self._rack(event.tiles), self._rack(event.rack))
        try:
            self._enter(exchange)
        except RuleError as error:
            self._warn(f"{error.message} The counts were raised for this turn only.")
            self._enter(TilesLeft(max(state.pouch, count), with_item(state.racks, seat, max(state.racks[seat], count))))
            self._enter(exchange)
            self._enter(TilesLeft(state.pouch, state.racks))

    def _enter_rack_line(self, event: GcgEvent, seat: int) -> None:
        faces = faces_of(event.tiles, self.tiles)
        worth = face_value(faces, self.tiles)
        if event.kind == "penalty":
            worth = -worth
        elif not any(other.kind == "penalty" and other.player != event.player for other in self.rack_lines):
            worth *= 2
        if not faces:
            worth = event.score
            self._warn("The tiles named here cannot be read, so their points count as written.")
        elif not self._check_score(event.score, worth):
            self._warn(f"The tiles {spell(faces)} count {signed(worth)} here, not {signed(event.score)} as written.")
        if event.kind == "out" and faces and Counter(faces) != (left := self.game.state.unseen):
            over = spell(left.elements()) if 0 < left.total() <= 20 else counted(left.total(), "tile")
            self._warn(f"The tiles {spell(faces)} are counted as named, but the set has {over} left over.")
        if event.kind == "out" and self.game.state.out == 1 - seat:
            self._warn(f"By the count it is {self.game.setup.name(1 - seat)} who went out, but the line is counted.")
        if self.final_racks is None:
            self._enter(Adjust(seat, worth, kind="rack", tiles=spell(faces) or None))
        if event is self.rack_lines[-1] and event.line > self.last_move:
            self._finish(event, seat)

    def _finish(self, event: GcgEvent, seat: int) -> None:
        if self.final_racks is None:
            if len(self.rack_lines) > 1:
                self._warn("The lines for unplayed tiles do not make one ending, so each counts by itself.")
            elif event.kind == "penalty":
                self._warn(f"The rack penalty of {self.game.setup.name(1 - seat)} is missing, and is not counted.")
            self._enter_confirmed(Finish())
            return
        racks = [self.final_racks.get(player, ()) for player in self.seats]
        if not all(racks) and self.game.status == "playing":
            self._enter(TilesLeft(0, tuple(map(len, racks))))  # The record has someone going out.
        self._enter_confirmed(Finish(tuple(map(spell, racks))))

    def _final_racks(self) -> dict[int, Faces] | None:
        """Return the unplayed tiles by player, or None unless the rack lines make one whole ending after the moves."""
        racks: dict[int, Faces] = {}
        for event in self.rack_lines:
            holder = event.player if event.kind == "penalty" else 1 - event.player
            faces = faces_of(event.tiles, self.tiles)
            if event.line < self.last_move or not faces or sorted(racks.setdefault(holder, faces)) != sorted(faces):
                return None
        kinds = sorted(event.kind for event in self.rack_lines)
        one_went_out = kinds in (["out"], ["out", "penalty"]) and len(racks) == 1
        nobody_went_out = kinds == ["penalty", "penalty"] and len(racks) == 2
        return racks if one_went_out or nobody_went_out else None
