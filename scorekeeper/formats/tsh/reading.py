"""Reading tsh's files as an event: `.t` files alone or with their `config.tsh`, or an archive that holds them all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import NamedTuple

from scorekeeper.core.errors import FileError, MalformedError
from scorekeeper.formats.text_files import NumberedLines, refusals_about
from scorekeeper.formats.tsh import options
from scorekeeper.formats.tsh.config import TshConfig, is_config, read_config
from scorekeeper.formats.tsh.division import has_players, with_tsh_division
from scorekeeper.formats.tsh.forfeits import with_forfeits
from scorekeeper.formats.tsh.knockouts import rounds_with_stages
from scorekeeper.tournament.commands.base import with_division
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.importing import UNNAMED, ImportedEvent
from scorekeeper.tournament.settings import Settings

_DIVISION_MARK = re.compile(r"#division(?:\s+(.*))?", re.IGNORECASE)


class _DivisionText(NamedTuple):
    """A division's lines, the file that they are in, and its name as the configuration has it."""

    file: str
    name: str
    lines: NumberedLines


def read_tsh_files(files: Sequence[tuple[str, NumberedLines]], lone_name: str | None = None) -> ImportedEvent:
    """Return the event in some named files. Without a name from them, a division takes `lone_name` or its file's."""
    configs = [(name, lines) for name, lines in files if is_config(lines)]
    if len(configs) > 1:
        message = f"{configs[0][0]} and {configs[1][0]} each describe a whole event. Choose only one of them."
        raise MalformedError(message, field="files")
    loose = [file for file in files if file not in configs]
    config_name, config_lines = configs[0] if configs else ("", [])
    with refusals_about(config_name):
        config = read_config(config_lines)
        texts = list(_division_texts(config_name, config, loose, lone_name))
    event = Event(Settings(UNNAMED))
    warnings: list[tuple[str, str]] = []
    about_config: list[str] = []
    names_in_config = []
    for text in texts:
        if not has_players(text.lines) and any(has_players(each.lines) for each in texts):
            warnings.append((text.file, f"Division {text.name[:40]} has no players, and is left out."))
            continue
        with refusals_about(text.file):
            imported = with_tsh_division(event, options.division_name(config, text.name), text.lines)
        division = imported.event.divisions[-1]
        plan = options.configured_plan(config, text.name, len(division.rounds), about_config)
        rounds = rounds_with_stages(division, config, text.name, about_config)
        event = with_division(imported.event, division, plan=plan, rounds=rounds)
        names_in_config.append(text.name)
        warnings += [(text.file, each) for each in imported.warnings]
    event = replace(event, settings=options.configured_settings(event.settings, config, about_config))
    for division, name in zip(event.divisions, names_in_config, strict=True):
        event = with_forfeits(event, division, config, name)
    warnings += [(config_name, each) for each in about_config]
    return ImportedEvent(event, tuple(f"{file}: {each}" if len(files) > 1 else each for file, each in warnings))


def files_needed(lines: NumberedLines) -> list[str]:
    """Return the names of the files that a configuration names and does not hold, without their folders."""
    config = read_config(lines)
    held = set(map(_file_key, config.files))
    return [PureWindowsPath(each.file).name for each in config.divisions if _file_key(each.file) not in held]


def _division_texts(
    config_name: str, config: TshConfig, loose: Sequence[tuple[str, NumberedLines]], lone_name: str | None
) -> Iterator[_DivisionText]:
    """Yield the divisions that the configuration lists, and then those of any other `.t` file."""
    found = {_file_key(name): (config_name, lines) for name, lines in config.files.items()}
    found |= {_file_key(name): (name, lines) for name, lines in loose}
    for each in config.divisions:
        if _file_key(each.file) not in found:
            missing = f"Division {each.name[:40]} is in {each.file[:100]}, which is missing."
            raise FileError(f"{missing} It is needed together with this file.", each.line)
        file, lines = found[_file_key(each.file)]
        yield _DivisionText(file, each.name, [line for line in lines if not _DIVISION_MARK.fullmatch(line[1].strip())])
    listed = {_file_key(each.file) for each in config.divisions}
    held = [(config_name, name, lines) for name, lines in config.files.items() if name.lower().endswith(".t")]
    others = [
        each for each in [*held, *((name, name, lines) for name, lines in loose)] if _file_key(each[1]) not in listed
    ]
    if not listed and not others:
        raise FileError("This file names no division. Choose it together with the event's .t files.")
    for file, name, lines in others:
        yield from _marked_divisions(file, (not config_name and lone_name) or PureWindowsPath(name).stem, lines)


def _marked_divisions(file: str, name: str, lines: NumberedLines) -> list[_DivisionText]:
    """Split a file at its `#division` lines. Players above the first of them are in the division `name`."""
    texts = [_DivisionText(file, name, [])]
    for line, text in lines:
        if mark := _DIVISION_MARK.fullmatch(text.strip()):
            texts.append(_DivisionText(file, mark[1] or str(len(texts)), []))
        else:
            texts[-1].lines.append((line, text))
    return texts if len(texts) == 1 or has_players(texts[0].lines) else texts[1:]


def _file_key(name: str) -> str:
    return PureWindowsPath(name).name.casefold()  # This kind of path takes either slash.
