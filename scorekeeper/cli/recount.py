"""`scorekeeper recount`: rescoring games from their files."""

import json
import sys
from collections.abc import Iterator

import click

from scorekeeper.cli.common import TILES, read_file
from scorekeeper.core.errors import FileError
from scorekeeper.core.phrases import counted
from scorekeeper.formats.games import MAX_GAME_FILE, read_game
from scorekeeper.formats.recounts import RecountedGame


def open_game(path: str, tiles: str | None = None) -> RecountedGame:
    """The game in a file. Whatever stands in the way is a `FileError`."""
    return read_game(read_file(path, MAX_GAME_FILE), tiles)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@click.option(
    "--tiles",
    metavar="SET",
    type=TILES,
    help="The tile set of GCG files, such as french. Without it, each file's own or the one that fits its scores.",
)
def recount(files: tuple[str, ...], as_json: bool, tiles: str | None) -> None:
    """Rescore GCG or game files, and report every play recorded at other than its worth."""
    failed = False
    for file in files:
        try:
            imported = open_game(file, tiles)
        except FileError as error:
            failed, message = True, error.about(click.format_filename(file))
            line = json.dumps({"file": file, "error": message, "line": error.line})
            click.echo(line if as_json else message, err=not as_json)
        else:
            click.echo(json.dumps(_summary(file, imported)) if as_json else "\n  ".join(_report(file, imported)))
    sys.exit(int(failed))


def _summary(file: str, imported: RecountedGame) -> dict[str, object]:
    game = imported.record.game
    return {
        "file": file,
        "plays": imported.plays,
        "scores": imported.scores,
        "misscored_lines": [play.line for play in imported.misscored],
        "players": imported.names,
        "written_scores": imported.written_scores,
        "winner_changes": imported.winner_changes,
        "finished": game.status == "finished",
        "tiles": game.setup.rules.tiles.name,
        "warnings": imported.warnings,
    }


def _report(file: str, imported: RecountedGame) -> Iterator[str]:
    game = imported.record.game

    def standing(scores: tuple[int, ...]) -> str:
        return ", ".join(f"{name} {score}" for name, score in zip(imported.names, scores, strict=True))

    about = f"{counted(imported.plays, 'play')}, {game.setup.rules.tiles.title} tiles"
    yield f"{click.format_filename(file)}: {standing(imported.scores)} ({about})"
    for play in imported.misscored:
        whose = f"{game.setup.name(play.seat)}'s {play.label}"
        yield f"Line {play.line}: {whose} is recorded as {play.recorded}, and is worth {play.correct}."
    if imported.misscored or imported.scores != imported.written_scores:
        who = "winner" if game.status == "finished" else "leader"
        change = "changes" if imported.winner_changes else "does not change"
        yield f"As recorded: {standing(imported.written_scores)}. The {who} {change}."
    else:
        yield "Every play is scored correctly."
    yield from imported.warnings
