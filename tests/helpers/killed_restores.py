"""A program that restores in a process of its own, and kills that process just before one of its steps.

Its arguments are the way to restore and the data folder. For each line `STEP FILE` that it reads, it prints how that
restore ended. It forks, so that everything is imported only once.
"""

import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.core.errors import DamagedError
from scorekeeper.laptop.rescue import Rescue
from scorekeeper.web import create_app


def die_before(step, folder):
    """A step moves or removes a file of the data folder, or opens the staged database."""

    def count(event, arguments):
        nonlocal step
        path = str(arguments[0]) if event in ("os.rename", "os.remove", "sqlite3.connect") else ""
        is_step = path.endswith("restoring.part") if event == "sqlite3.connect" else os.path.lexists(path)
        if is_step and path.startswith(folder) and "ticket-" not in path:  # Those are written by the clock.
            step -= 1
            if step < 0:
                os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(count)


def by_command(folder, file, arm):
    arm()
    return CliRunner().invoke(main, ["restore", file, "--data", folder]).exit_code == 0


def on_the_page(folder, file, arm):
    app = create_app(folder)
    arm()
    headers = {"Authorization": f"Bearer {app.config['DIRECTOR_KEY']}"}
    reply = app.test_client().post("/backups/restore", data={"file": Path(file).open("rb")}, headers=headers)  # noqa: SIM115
    return reply.location == "/"


def on_the_rescue_page(folder, file, arm):
    rescue = Rescue(Path(folder), DamagedError(folder, "a test"), go_on=lambda: "/", stop=lambda: None)
    arm()
    return rescue.app.test_client().post(rescue.path, data={"file": Path(file).open("rb")}).location == "/"


WAYS = {"command": by_command, "page": on_the_page, "rescue": on_the_rescue_page}


def restore_in_a_child(way, folder, step, file):
    if not (child := os.fork()):
        os._exit(0 if WAYS[way](folder, file, lambda: die_before(step, folder)) else 1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return {0: "finished", -signal.SIGKILL: "killed"}.get(status, "failed")


if __name__ == "__main__":
    import_module("alembic.command")
    for line in sys.stdin:
        step, file = line.rstrip("\n").split(" ", 1)
        print(restore_in_a_child(*sys.argv[1:], int(step), file), flush=True)
