"""Which requests keep a score. They go before all others, which is settled before any route is looked up."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from scorekeeper.core.priority import Priority, at_priority, let_others_run

_SCORING_PAGE = r"/games/(?!(new|import)$)[^/]+"
_READS = re.compile(rf"{_SCORING_PAGE}|/api/games/[^/]+/screen")
_WRITES = re.compile(rf"{_SCORING_PAGE}|/api/games/[^/]+/(entries|preview|clock)")


def priority_of(method: str, path: str) -> Priority:
    """Return a table's priority for the scoring page, its polls, previews, turns and clock. The rest are pages."""
    return Priority.TABLE if (_WRITES if method == "POST" else _READS).fullmatch(path) else Priority.PAGE


def with_priorities(app: WSGIApplication) -> WSGIApplication:
    """Return the app, with each request at a table's priority or at a page's."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with at_priority(priority_of(environ["REQUEST_METHOD"], environ.get("PATH_INFO", ""))):
            let_others_run()
            return app(environ, start_response)

    return answer
