"""What a command imports as it starts."""

import subprocess
import sys

import pytest

from scorekeeper.cli import main


def test_every_listed_command_can_be_found():
    names = main.list_commands(None)
    assert [main.get_command(None, name).name for name in names] == names
    assert main.get_command(None, "shuffle") is None


@pytest.mark.slow
@pytest.mark.parametrize(("command", "library"), [("recount", "flask"), ("judge", "flask"), ("backup", "pydantic")])
def test_a_command_does_not_import_a_slow_library_that_it_may_not_need(command, library):
    program = f"import sys, scorekeeper.cli; scorekeeper.cli.main.get_command(None, {command!r}); print(*sys.modules)"
    assert library not in subprocess.check_output([sys.executable, "-c", program], text=True).split()
