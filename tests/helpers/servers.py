"""Scorekeeper as a real process on loopback, for tests and benchmarks."""

import http.client
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

from tests.helpers.postgresql import free_port

ROOT = Path(__file__).parents[2]
KEY = "the-servers-key"
SCOREKEEPER = (sys.executable, "-m", "scorekeeper")


def environment(folder: Path, url: str = "", **more: str) -> dict[str, str]:
    own = {"SCOREKEEPER_DATA": str(folder), "SCOREKEEPER_DATABASE_URL": url, "SCOREKEEPER_KEY": KEY}
    return {**os.environ, "SCOREKEEPER_PUBLIC_URL": "", "PYTHONPATH": str(ROOT), **own, **more}


class Server:
    """`scorekeeper serve`, or gunicorn with so many `workers`. It runs for the length of a `with`.

    gunicorn runs with `--preload`, as in the manual. Without it, some workers may still be starting when the first one
    answers, so a test that turns it off must wait for them.
    """

    def __init__(
        self,
        folder: Path,
        url: str = "",
        *,
        workers: int = 0,
        preload: bool = True,
        options: Sequence[str] = (),
        timeout: float = 60,
        **variables: str,
    ) -> None:
        self.port, self.environment = free_port(), environment(folder, url, **variables)
        self.timeout = timeout  # For each reply.
        gunicorn = [sys.executable, "-m", "gunicorn", f"--workers={workers}", "--threads=4", "--no-control-socket"]
        if preload:
            gunicorn.append("--preload")
        self.command = (
            [*gunicorn, f"--bind=127.0.0.1:{self.port}", *options, "scorekeeper.web:create_app()"]
            if workers
            else [*SCOREKEEPER, "serve", "--no-browser", f"--port={self.port}", *options]
        )
        self._output = tempfile.TemporaryFile("a+b")  # noqa: SIM115

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self.kill()
        if error:
            error.add_note(f"The server's last output:\n{self.output()[-4000:]}")
        self._output.close()

    def start(self) -> None:
        self.process = subprocess.Popen(
            self.command, env=self.environment, stdout=self._output, stderr=self._output, start_new_session=True
        )
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                self.call("/api/health")
                return
            time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output()}")

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(60)

    def kill(self) -> None:
        """With no warning, workers and all."""
        if self.process.poll() is None and sys.platform != "win32":
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()

    def output(self) -> str:
        self._output.seek(0)
        return self._output.read().decode()

    def request(
        self, path: str, body: bytes | None = None, headers: Mapping[str, str] | None = None
    ) -> tuple[http.client.HTTPResponse, bytes]:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=self.timeout)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            reply = connection.getresponse()
            return reply, reply.read()

    def call(self, path: str, body: object = None, key: str = KEY) -> tuple[int, Any]:
        """A JSON route's status and reply. With a body it is a POST."""
        sent = None if body is None else json.dumps(body).encode()
        reply, data = self.request(path, sent, {"Authorization": f"Bearer {key}", "Content-Type": "application/json"})
        return reply.status, json.loads(data)

    def new_game(self, *names: str) -> Any:
        seats = [{"names": [name]} for name in names or ("Ann", "Ben")]
        status, game = self.call("/api/games", {"rules": "classic", "seats": seats})
        assert status == 201, game
        return game

    def game(self, game: Any) -> Any:
        status, found = self.call(f"/api/games/{game['id']}")
        assert status == 200, found
        return found

    def send(self, game: Any, action: object, request_id: str = "") -> tuple[int, Any]:
        entry = {"request_id": request_id or uuid.uuid4().hex, "base_seq": game["seq"], "action": action}
        return self.call(f"/api/games/{game['id']}/entries", entry)
