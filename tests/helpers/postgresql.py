"""A throwaway PostgreSQL cluster on loopback, for tests and benchmarks."""

import importlib.util
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self

# PostgreSQL will not run as root.
_OWNER = "postgres" if os.name == "posix" and os.geteuid() == 0 else None


def programs() -> Path | None:
    """The folder of the server's programs, if they and psycopg are installed. Debian keeps them off PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found and importlib.util.find_spec("psycopg") else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Cluster:
    """It runs for the length of a `with`. Unless `durable`, it does not wait for the disk."""

    def __init__(self, *, durable: bool = False) -> None:
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="scorekeeper-pg-")), free_port()
        self.password, self._durable = secrets.token_hex(12), durable

    def __enter__(self) -> Self:
        (self.folder / "password").write_text(self.password)
        if _OWNER:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, _OWNER)
        setup = ["-D", "data", "-U", "scorekeeper", "--pwfile=password", "-A", "md5", "-E", "UTF8", "--locale=C", "-N"]
        # Sort as a real server does, and unlike SQLite, where this version can.
        sorting = (
            ["--locale-provider=icu", "--icu-locale=en"] if "--icu-locale" in self._run("initdb", "--help") else []
        )
        self._run("initdb", *setup, *sorting)
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses='127.0.0.1'\nport={self.port}\nunix_socket_directories=''\n")
            settings.write(f"fsync={'on' if self._durable else 'off'}\n")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program: str, *arguments: str) -> str:
        command = [str((programs() or Path()) / program), *arguments]
        done = subprocess.run(command, cwd=self.folder, user=_OWNER, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stdout}{done.stderr}")
        return done.stdout

    def start(self) -> None:
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-w")

    def stop(self) -> None:
        """As a crash would."""
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate", "-w")

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://scorekeeper:{self.password}@127.0.0.1:{self.port}/{database}"

    def execute(self, statement: str, url: str | None = None) -> list[Any]:
        import psycopg

        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement.encode())
            return cursor.fetchall() if cursor.description else []

    def new_database(self, like: str = "/template1") -> str:
        """The address of an empty database, or of a copy of the one at `like`."""
        name = f"test_{secrets.token_hex(6)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return self.url(name)

    def drop(self, url: str) -> None:
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")
