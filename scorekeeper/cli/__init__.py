"""The `scorekeeper` command, with a module for each subcommand."""

import io
import sys
from importlib import import_module
from typing import cast

import click

# Each command, and the module here that defines it. Only the one that is run is imported, so that all start quickly.
_MODULES = {
    "serve": "serve",
    "judge": "judge",
    "words": "words",
    "recount": "recount",
    "sheet": "sheet",
    "standings": "standings",
    "pair": "pair",
    "backup": "backups",
    "restore": "backups",
    "verify": "backups",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        return cast("click.Command", getattr(import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_no_command = not args or (args[0].startswith("-") and args[0] not in ("--help", "--version"))
        return super().parse_args(ctx, ["serve", *args] if names_no_command else args)


@click.group("scorekeeper", cls=_LazyGroup)
@click.version_option(package_name="tabletop-scorekeeper")
def main() -> None:
    """The scorekeeper and adjudicator for Scrabble on a real board. With no command, it serves the app."""
    # Names come in any alphabet. Print a question mark for what the terminal's encoding lacks.
    for stream in (sys.stdout, sys.stderr):
        cast("io.TextIOWrapper", stream).reconfigure(errors="replace")
