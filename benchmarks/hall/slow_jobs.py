"""The slow work that the director and some tables ask for in the middle of a round."""

from collections.abc import Callable
from functools import cache
from io import BytesIO

from sample import whole_game
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart
from word_import import import_list, made_up

from hall.day import Day
from hall.devices import FailedError
from tests.helpers.seen_boards import photograph_of
from tests.helpers.servers import Server
from tests.helpers.uploads import HEADERS

Job = Callable[[], None]

WORDS, PHOTOGRAPHS = 280_000, 4


def director_jobs(server: Server, day: Day) -> dict[str, Job]:
    words = _word_list()
    return {
        "the round pack": lambda: _fetch(server, f"/events/{day.event_id}/print/round-pack.pdf"),
        "a backup": lambda: _fetch(server, "/backups/download", b""),
        f"importing {WORDS:,} words": lambda: import_list(server, words),
    }


def photograph_job(server: Server, day: Day, number: int) -> Job:
    """Return the job of sending a photograph from a table whose game is well on."""
    boundary, body = encode_multipart({"photo": FileStorage(BytesIO(_photograph(number)), "board.jpg")})
    form = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
    return lambda: _fetch(server, f"/api/games/{day.games[number].id}/photo", body, **form)


@cache
def _word_list() -> bytes:
    return made_up(WORDS)


@cache
def _photograph(seed: int) -> bytes:
    return bytes(photograph_of(*whole_game()[:12], seed=seed))  # type: ignore[no-untyped-call]


def _fetch(server: Server, path: str, body: bytes | None = None, **headers: str) -> None:
    reply, data = server.request(path, body, HEADERS | headers)
    if reply.status != 200:
        raise FailedError(f"{path} gave {reply.status}: {data[:200]!r}")
