"""Which requests keep a score. They go before all others, which is settled before any route is looked up."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from scorekeeper.core.priority import Priority, at_priority, let_others_run

_SCORING_PAGE = r"/games/(?!(new|import)$)[^/]+"
_READS = re.compile(rf"{_SCORING_PAGE}|/api/games/[^/]+/screen")
_WRITES = re.compile(rf"{_SCORING_PAGE}|/api/games/[^/]+/(entries|preview|clock)")


def is_from_a_table(method: str, path: str) -> bool:
    """Return whether a request is the scoring page's: the page itself, a poll, a preview, a turn or the clock."""
    return bool((_WRITES if method == "POST" else _READS).fullmatch(path))


def with_priorities(app: WSGIApplication) -> WSGIApplication:
    """Return the app, with each request at a table's priority or at a page's."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_table = is_from_a_table(environ["REQUEST_METHOD"], environ.get("PATH_INFO", ""))
        with at_priority(Priority.TABLE if is_table else Priority.PAGE):
            let_others_run()
            return app(environ, start_response)

    return answer
