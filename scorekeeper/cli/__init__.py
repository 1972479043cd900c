"""The `scorekeeper` command. Only the subcommand that is run is imported, so that all start quickly."""

import gc
import io
import sys
from importlib import import_module
from typing import cast

import click

# A command is the function of its name, in the module of that name or else in `backups`.
_IN_BACKUPS = ["backup", "restore", "verify"]
_COMMANDS = ["serve", "judge", "words", "recount", "sheet", "standings", "pair", *_IN_BACKUPS]


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = "backups" if cmd_name in _IN_BACKUPS else cmd_name
        gc.disable()  # What is imported stays for good. Searching it for garbage would take a tenth of the start.
        try:
            return cast(click.Command, getattr(import_module(f"scorekeeper.cli.{module}"), cmd_name))
        finally:
            gc.freeze()
            gc.enable()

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
