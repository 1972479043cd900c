"""Files that can take long to make, such as a round's printouts or a backup."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask.typing import ResponseReturnValue

from scorekeeper.web.common.heavy_work import DOWNLOADS, heavy_work

View = Callable[..., ResponseReturnValue]


def long_download(view: View) -> View:
    """Mark a view whose reply is such a file. It is made as heavy work."""

    @wraps(view)
    def reply(**arguments: Any) -> ResponseReturnValue:
        with heavy_work(DOWNLOADS):
            return view(**arguments)

    return reply
