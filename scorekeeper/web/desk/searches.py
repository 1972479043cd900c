"""The search for a recount's game. It may take seconds, so it is heavy work, and is done once for the same papers."""

import hashlib
import threading
from concurrent.futures import Future

from scorekeeper.core.priority import let_others_run
from scorekeeper.game.desk.solving import Solution, solve
from scorekeeper.game.rebuild import UnexplainedError
from scorekeeper.store.db.database import reading
from scorekeeper.store.desk.recounts import StoredRecount
from scorekeeper.store.desk.saving import word_list_of
from scorekeeper.store.words.lists import GameWords, WordList
from scorekeeper.web.common.heavy_work import heavy_work
from scorekeeper.web.common.long_work import in_the_background

SEARCHES_KEPT = 20

SearchOutcome = Solution | UnexplainedError  # The game or the next question, or else why the papers fit no game.

_outcomes: dict[str, SearchOutcome] = {}  # By each search's key, the oldest first.
_in_the_background: set[str] = set()  # The keys of the searches that no request waits for.
_changing = threading.Lock()


def search(stored: StoredRecount) -> SearchOutcome:
    """Return what the search finds, however long that takes."""
    key, word_list = _key_and_list(stored)
    if known := _outcomes.get(key):
        return known
    with heavy_work():
        if known := _outcomes.get(key):  # Another request made the same search while this one waited.
            return known
        _outcomes[key] = outcome = _search_afresh(stored, word_list)
        if len(_outcomes) > SEARCHES_KEPT:
            del _outcomes[next(iter(_outcomes))]
        return outcome


def search_briefly(stored: StoredRecount) -> SearchOutcome | None:
    """Return what the search finds if that is known soon. Otherwise return None, and let the search go on."""
    key, _ = _key_and_list(stored)
    with _changing:
        if key in _outcomes or key in _in_the_background:
            return _outcomes.get(key)
        _in_the_background.add(key)
    outcome = Future[SearchOutcome]()

    def run() -> None:
        try:
            outcome.set_result(search(stored))
        except Exception as error:  # The request raises it, as if it had made the search itself.
            outcome.set_exception(error)
        finally:
            _in_the_background.discard(key)

    in_the_background(run, "A recount's search failed")
    return outcome.result() if outcome.done() else None


def _key_and_list(stored: StoredRecount) -> tuple[str, WordList | None]:
    """Return a name for all that a search depends on, and the word list that it uses."""
    with reading() as connection:
        word_list = word_list_of(connection, stored)
    depends_on = stored.id, stored.setup, stored.papers, word_list and word_list.id
    return hashlib.sha256(repr(depends_on).encode()).hexdigest(), word_list


def _search_afresh(stored: StoredRecount, word_list: WordList | None) -> SearchOutcome:
    with reading() as connection:
        words = GameWords(connection, word_list, stored.setup.rules.tiles) if word_list else None
        try:
            return solve(stored.setup, stored.papers, words, let_others_run)
        except UnexplainedError as error:
            error.__cause__ = error.__context__ = None
            return error.with_traceback(None)  # A traceback would keep all of the search in memory.
