"""The one seam between the app on a server and the same app on a tablet alone. No view asks which of them it is in."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from flask import current_app

_WAIT_SECONDS = 1.5  # Short work is waited for, so that its result is on the next page.


def _on_another_thread(work: Callable[[], None]) -> None:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    thread.join(_WAIT_SECONDS)


@dataclass(frozen=True)
class Edition:
    """What differs with the place where the app runs. The defaults are a server's.

    `withheld` holds the beginnings of the endpoints that are not offered: no page links to them, and they answer 404.
    `templates` names a folder in `templates/` whose files take the place of those with the same path.
    `frame_ancestors` says, as a content security policy does, who may show a page in a frame.
    `run_long_work` does what may take longer than a request should, such as importing a word list.
    """

    withheld: tuple[str, ...] = ()
    templates: str | None = None
    frame_ancestors: str = "'none'"
    run_long_work: Callable[[Callable[[], None]], None] = _on_another_thread


def current_edition() -> Edition:
    return cast(Edition, current_app.extensions["edition"])


def is_offered(endpoint: str) -> bool:
    """Return whether this app has a route at all, for anyone."""
    return endpoint in current_app.view_functions and not endpoint.startswith(current_edition().withheld)
