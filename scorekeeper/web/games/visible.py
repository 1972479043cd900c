"""A game as each role may see it, and as JSON."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from werkzeug import Response

from scorekeeper.core.fields import Json
from scorekeeper.game.clock import Clock
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.engine.scoring import ScoredPlay
from scorekeeper.game.secrecy import without_racks
from scorekeeper.game.serialization import entry_to_json
from scorekeeper.sheets.game.score_sheet import PrintableGame, score_sheets
from scorekeeper.store.games import loading as games
from scorekeeper.store.games.loading import StoredGame, word_notes_of
from scorekeeper.web.common.access import current_link
from scorekeeper.web.common.replies import download
from scorekeeper.web.common.requests import chosen_paper


def visible_game(game_id: str) -> StoredGame:
    """The one filter between a stored game and every page, reply and export of it."""
    stored = games.get_game(game_id)
    role = current_link().role
    if role != "viewer" and not (role == "scorer" and stored.event_id):
        return stored
    return replace(stored, record=replace(stored.record, game=without_racks(stored.game)))


def game_json(stored: StoredGame) -> Json:
    game, setup = stored.game, stored.game.setup
    latest = next((line for line in reversed(game.lines) if isinstance(line, PlayLine)), None)
    return {
        "id": stored.id,
        "seq": game.seq,
        "status": game.status,
        "to_move": game.to_move,
        "scores": stored.scores if stored.result_differs else game.scores,
        "pouch": game.pouch,
        "winners": stored.winners if stored.result_differs else game.winners,
        "signed": game.signed,
        "actions": [entry_to_json(action) for action in game.actions],
        "rules": setup.preset,
        "word_list": setup.word_list,
        "seats": [{"names": seat.names, "level": seat.level, "target": seat.target} for seat in setup.seats],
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
    """The score sheets of these games in one PDF, as the asking role may see them."""
    games = (PrintableGame(stored.record, word_notes_of(stored).phonies) for stored in map(visible_game, game_ids))
    return download(score_sheets(games, printed=datetime.now().astimezone(), paper=chosen_paper()), name, ".pdf")
