"""The `scorekeeper` command. Each subcommand is imported only when it is used, so that all start quickly."""

from importlib import import_module

import click

# Each is the name of a module here and of the command in it.
COMMANDS = ("serve", "judge", "words", "recount", "sheet", "standings", "pair", "backup", "restore", "verify")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] not in ("--help", "--version"))
        return super().parse_args(ctx, ["serve", *args] if bare else args)


@click.group("scorekeeper", cls=_Commands)
@click.version_option(package_name="tabletop-scorekeeper")
def main() -> None:
    """The scorekeeper and adjudicator for Scrabble on a real board. With no command, it serves the app."""
