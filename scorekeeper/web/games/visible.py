"""What the asking role may see of a game: as a value, as a scene for a page, as JSON and as score sheets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from werkzeug import Response

from scorekeeper.core.codec import to_json
from scorekeeper.core.fields import Json
from scorekeeper.game import actions, serialization
from scorekeeper.game.clock import Clock, overtime_in_dispute
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine
from scorekeeper.game.engine.scoring import ScoredPlay
from scorekeeper.game.equipment.board import Square
from scorekeeper.game.game import Game
from scorekeeper.sheets.game.score_sheet import PrintableGame, score_sheets
from scorekeeper.store.club.game_notes import GameNote, game_note
from scorekeeper.store.games.clocks import read_clock
from scorekeeper.store.games.loading import StoredGame, WordNotes, get_game, word_notes_of
from scorekeeper.web.common.access import current_link
from scorekeeper.web.common.replies import download
from scorekeeper.web.common.requests import chosen_paper


def visible_game(game_id: str) -> StoredGame:
    """Return a game as the asking role may see it. Every page, reply and export of a game goes through this."""
    stored = get_game(game_id)
    role = current_link().role
    if role == "viewer" or (role == "scorer" and stored.event_id):
        return stored.without_racks
    return stored


@dataclass(frozen=True)
class Scene:
    """A game for a page to draw: the stored one, or that at an earlier turn, or as a correction would leave it."""

    stored: StoredGame
    game: Game
    notes: WordNotes = field(default_factory=WordNotes)
    # The seats of a finished game that the clock would charge otherwise than is recorded, with their seconds over.
    # That comes of a pause which arrives after the finish, or of a finish by a correction or a redo.
    overtime_to_settle: Sequence[tuple[int, int]] = ()
    club_note: GameNote = field(default_factory=GameNote)

    @property
    def latest_squares(self) -> set[Square]:
        """The squares of the latest play that is still on the board."""
        for line in reversed(self.game.lines):
            if isinstance(line, PlayLine) and isinstance(line.action, actions.Play) and not line.withdrawn:
                return {square for square, _ in line.action.laid}
        return set()

    @property
    def challenge_to_judge_again(self) -> ChallengeLine | None:
        """A challenge whose words the latest edit may have changed, if the word list is here to judge it again."""
        edits = self.game.journal.done
        if not edits or self.stored.word_list is None:
            return None
        kept = (line for line in self.game.lines if isinstance(line, ChallengeLine) and line.kept)
        return next((line for line in kept if line.index >= edits[-1].start), None)


def scene_of(stored: StoredGame) -> Scene:
    clock = read_clock(stored).clock if stored.game.outcome else None
    overtime = overtime_in_dispute(stored.game.state, clock) if clock else ()
    return Scene(stored, stored.game, word_notes_of(stored), overtime, club_note_of(stored))


def club_note_of(stored: StoredGame) -> GameNote:
    return GameNote() if stored.event_id else game_note(stored.id)


def game_json(stored: StoredGame) -> Json:
    game = stored.game
    latest = next((line for line in reversed(game.lines) if isinstance(line, PlayLine)), None)
    level = game.without_handicaps if game.setup.has_handicaps else None
    return {
        "id": stored.id,
        "seq": game.seq,
        "status": game.status,
        "to_move": game.to_move,
        "scores": stored.scores if stored.result_differs else game.scores,
        "pouch": game.pouch,
        "winners": stored.winners if stored.result_differs else game.winners,
        "signed": game.signed,
        "actions": [serialization.entry_to_json(action) for action in game.actions],
        "rules": game.setup.preset,
        "word_list": game.setup.word_list,
        "seats": to_json(game.setup.seats),
        "without_handicaps": {"scores": level.scores, "winners": level.winners} if level else None,
        "latest_play": play_json(latest.scored) if latest and latest.scored and not latest.withdrawn else None,
    }


def play_json(scored: ScoredPlay) -> Json:
    words = [{"word": word.text, "arithmetic": word.arithmetic, "score": word.score} for word in scored.words]
    return {"at": scored.main.at, "words": words, "bonus": scored.bonus, "score": scored.score}


def clock_json(clock: Clock | None) -> Json | None:
    if clock is None:
        return None
    left = [round(1000 * seconds) for seconds in clock.left]
    return {"left_ms": left, "seat": clock.seat, "paused": clock.paused, "started": clock.started}


def download_score_sheets(game_ids: Iterable[str], name: str) -> Response:
    games = (
        PrintableGame(stored.record, word_notes_of(stored).phonies, club_note_of(stored).warning)
        for stored in map(visible_game, game_ids)
    )
    return download(score_sheets(games, printed=datetime.now().astimezone(), paper=chosen_paper()), name, ".pdf")
