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
from scorekeeper.game.recount import recount as count_both_ways
from scorekeeper.wording.game.handicaps import points_given, result_without

_TILES_HELP = "The tile set of GCG files, such as french. Without it, each file's own or the one that fits its scores."


def open_game(path: str, tiles: str | None = None) -> RecountedGame:
    return read_game(read_file(path, MAX_GAME_FILE), tiles)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@click.option("--tiles", metavar="SET", type=TILES, help=_TILES_HELP)
def recount(files: tuple[str, ...], as_json: bool, tiles: str | None) -> None:
    """Rescore GCG or game files, and report every play recorded at other than its worth."""
    failed = False
    for file in files:
        try:
            recounted = open_game(file, tiles)
        except FileError as error:
            failed = True
            message = error.about(click.format_filename(file))
            if as_json:
                click.echo(json.dumps({"file": file, "error": message, "line": error.line}))
            else:
                click.echo(message, err=True)
        else:
            click.echo(json.dumps(_as_json(file, recounted)) if as_json else "\n  ".join(_as_lines(file, recounted)))
    sys.exit(1 if failed else 0)


def _as_json(file: str, recounted: RecountedGame) -> dict[str, object]:
    game = recounted.record.game
    return {
        "file": file,
        "plays": recounted.plays,
        "scores": recounted.scores,
        "misscored_lines": [play.line for play in recounted.misscored],
        "players": recounted.names,
        "written_scores": recounted.written_scores,
        "winner_changes": recounted.winner_changes,
        "finished": game.status == "finished",
        "tiles": game.setup.rules.tiles.name,
        "warnings": recounted.warnings,
    } | ({"handicaps": game.setup.handicaps} if game.setup.has_handicaps else {})


def _as_lines(file: str, recounted: RecountedGame) -> Iterator[str]:
    game = recounted.record.game

    def with_names(scores: tuple[int, ...]) -> str:
        return ", ".join(f"{name} {score}" for name, score in zip(recounted.names, scores, strict=True))

    about = f"{counted(recounted.plays, 'play')}, {game.setup.rules.tiles.title} tiles"
    yield f"{click.format_filename(file)}: {with_names(recounted.scores)} ({about})"
    if game.setup.has_handicaps:
        yield f"{points_given(game.setup)} {result_without(count_both_ways(game).computed)}"
    for play in recounted.misscored:
        whose = f"{game.setup.name(play.seat)}'s {play.label}"
        yield f"Line {play.line}: {whose} is recorded as {play.recorded}, and is worth {play.correct}."
    if recounted.misscored or recounted.scores != recounted.written_scores:
        who = "winner" if game.status == "finished" else "leader"
        change = "changes" if recounted.winner_changes else "does not change"
        yield f"As recorded: {with_names(recounted.written_scores)}. The {who} {change}."
    else:
        yield "Every play is scored correctly."
    yield from recounted.warnings
