"""`scorekeeper words`: the club's word lists, from the command line."""

import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import click
from flask import current_app

from scorekeeper.cli.common import TILES, data_option, one_line_errors, read_file
from scorekeeper.cli.judge import ask_for_column, column_option
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.game.equipment.tiles import plain_word, word_normalizer
from scorekeeper.store.opening import ready_data
from scorekeeper.store.words import imports, lists
from scorekeeper.store.words.tidying import tidy_word_lists
from scorekeeper.words.limits import MAX_UPLOAD


@click.group()
def words() -> None:
    """Import and manage word lists."""


@words.command("list")
@data_option
def show(data: str | None) -> None:
    """Show the lists, the default first."""
    with one_line_errors(), ready_data(data):
        for each in lists.current_lists():
            own = f", {len(each.added)} added, {len(each.banned)} banned" if each.added or each.banned else ""
            about = f". {each.edition.description}." if each.edition else ""
            click.echo(f"{each.name}: {each.size:,} words, {each.tiles.title}{own}{about}")


@words.command("import")
@click.argument("file")
@click.option("--name", help="What to call the list. A name in use replaces that list. Without it, the file's name.")
@click.option("--tiles", metavar="SET", type=TILES, default="english", help="The tile set that words are folded to.")
@click.option("--member", metavar="NAME", help="Which file of a zip holds the words.")
@column_option
@click.option("--skip-names", is_flag=True, help="Leave out the capitalised entries of a lower-case list.")
@click.option("--default", is_flag=True, help="Make it the default list.")
@click.option("--yes", is_flag=True, help="Save without asking. Nothing is asked when there is no terminal.")
@click.option("--dry-run", is_flag=True, help="Show what the file holds, and save nothing.")
@data_option
def import_list(
    file: str, name: str | None, tiles: str, default: bool, yes: bool, dry_run: bool, data: str | None, **choices: Any
) -> None:
    """Read a word list, show what was found, and save it."""
    with one_line_errors(file), ready_data(data):
        content = read_file(file, MAX_UPLOAD)
        file_name = click.format_filename(file, shorten=True)
        source_id = imports.begin_import(name or Path(file_name).stem[:MAX_NAME], file_name, tiles)
        found = _import_showing_progress(source_id, content, **choices)
        if found.state == "failed":
            imports.discard_import(source_id)
            refusal = found.report["error"]
            if members := found.report["members"]:
                refusal += f" Give --member one of: {', '.join(members)}"
            if columns := found.report["columns"]:
                refusal += ask_for_column(columns)
            raise MalformedError(refusal)
        _show_report(found)
        must_ask = not yes and sys.stdin.isatty()
        if dry_run or (must_ask and not click.confirm(f"Save it as {found.name}?", default=True)):
            imports.discard_import(source_id)
            return
        click.echo(f"Saved as {imports.save_import(source_id)}.")
        if default:
            lists.set_default_list(found.name)
        tidy_word_lists()


def _import_showing_progress(source_id: int, content: bytes, **choices: Any) -> imports.WordListImport:
    """Run an import on another thread, and show on a terminal how far it has come."""
    with ThreadPoolExecutor(1, initializer=current_app.app_context().push) as pool:
        running = pool.submit(imports.run_import, source_id, content, **choices)
        while wait([running], timeout=1).not_done:
            if sys.stderr.isatty():
                click.echo(f"{imports.get_import(source_id).progress:4.0%}\r", nl=False, err=True)
        return running.result()


def _show_report(found: imports.WordListImport) -> None:
    report = found.report
    defined = f"{report['definitions']:,} with a definition"
    click.echo(f"{found.file_name}: {found.size:,} words ({report['form']}), {defined}.")
    click.echo("For example: " + " ".join(plain_word(spelling) for spelling, _ in report["sample"]))
    for skipped in report["skipped"]:
        examples = "; ".join(f"line {line}: {text}" if line else text for line, text in skipped["examples"][:3])
        click.echo(f"Skipped {skipped['count']:,}: {skipped['reason']} ({examples})")
    if report["likely_names"] and not report["skip_names"]:
        click.echo(f"{report['likely_names']:,} capitalised entries may be names. --skip-names leaves them out.")


@words.command("default")
@click.argument("name")
@data_option
def make_default(name: str, data: str | None) -> None:
    """Make a list the default for new games and the word judge."""
    with one_line_errors(), ready_data(data):
        lists.set_default_list(name)


@words.command()
@click.argument("name")
@click.option("--add", metavar="WORD", multiple=True, help="Accept this word.")
@click.option("--ban", metavar="WORD", multiple=True, help="Never accept this word.")
@data_option
def change(name: str, add: tuple[str, ...], ban: tuple[str, ...], data: str | None) -> None:
    """Add words to a list, or ban them from it. Games already begun keep the list as it was."""
    with one_line_errors(), ready_data(data):
        current = lists.find_list(name)
        named = set(map(word_normalizer(current.tiles), add + ban))
        lists.set_own_words(name, [*(current.added - named), *add], [*(current.banned - named), *ban])


@words.command()
@click.argument("name")
@data_option
def remove(name: str, data: str | None) -> None:
    """Stop offering a list. Games that use it keep it."""
    with one_line_errors(), ready_data(data):
        lists.remove_list(name)
        tidy_word_lists()
