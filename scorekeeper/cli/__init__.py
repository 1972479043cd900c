"""The `scorekeeper` command. Only the subcommand that is run is imported, so that all start quickly."""

import gc
import io
import sys
from typing import cast

import click


def _import_command(name: str) -> click.Command | None:
    command: click.Command | None = None
    match name:
        case "serve":
            from scorekeeper.cli.serve import serve as command
        case "judge":
            from scorekeeper.cli.judge import judge as command
        case "words":
            from scorekeeper.cli.words import words as command
        case "recount":
            from scorekeeper.cli.recount import recount as command
        case "sheet":
            from scorekeeper.cli.sheet import sheet as command
        case "standings":
            from scorekeeper.cli.standings import standings as command
        case "pair":
            from scorekeeper.cli.pair import pair as command
        case "backup":
            from scorekeeper.cli.backups import backup as command
        case "restore":
            from scorekeeper.cli.backups import restore as command
        case "verify":
            from scorekeeper.cli.backups import verify as command
    return command


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return ["serve", "judge", "words", "recount", "sheet", "standings", "pair", "backup", "restore", "verify"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # What is imported stays for good. Searching it for garbage would take a tenth of the start.
        gc.disable()
        try:
            return _import_command(cmd_name)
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
