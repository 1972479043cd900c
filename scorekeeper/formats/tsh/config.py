"""tsh's configuration: `division` and `config` lines, and in an archive the files between them.

tsh runs each value as Perl. Here only plain text, numbers and lists of those are read, and nothing is run.
A line that starts with `#scorekeeper` is a comment to tsh, and holds a setting that tsh has no word for.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.core.errors import FileError
from scorekeeper.formats.text_files import NumberedLines

OUR_SETTING = "#scorekeeper"
NO_CAP = 99_999  # A list of caps needs a figure for each round.

ConfigValue = str | int | Sequence[str | int]

_DIVISION = re.compile(r"division\s+(\S+)\s+([^;]*[^;\d])", re.IGNORECASE)
_OPTION = re.compile(rf"(?:config|{OUR_SETTING})\s+(\w+)\s*(?:\{{([^}}]*)\}}\s*|(\[[^]]*\])\s*)?=(.*)", re.IGNORECASE)
_BEGIN_FILE = re.compile(r"""#begin_file\s.*?\bname=(?:"([^"]*)"|'([^']*)'|(\S+)).*""")
_TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|“[^”]*”|‘[^’]*’|=>|[\w.+-]+|\S""")
_PUNCTUATION = ("[", "]", "(", ")", "{", "}", ",", "=>")


class ConfigOption(NamedTuple):
    """What one line gives an option. `values` is None if the line has more than plain values."""

    line: int
    values: list[str] | None


class DivisionLine(NamedTuple):
    line: int
    name: str
    file: str


@dataclass
class TshConfig:
    """A `config.tsh` or an archive. `options` are found by name, and by division in capitals or else ""."""

    divisions: list[DivisionLine] = field(default_factory=list)
    options: dict[tuple[str, str], ConfigOption] = field(default_factory=dict)
    files: dict[str, NumberedLines] = field(default_factory=dict)

    def option(self, name: str, division: str = "") -> ConfigOption | None:
        """Return a division's own option, or else the event's."""
        return self.options.get((name, division.upper())) or self.options.get((name, ""))


def is_config(lines: NumberedLines) -> bool:
    patterns = (_DIVISION, _OPTION, _BEGIN_FILE)
    return any(pattern.fullmatch(text.strip()) for _, text in lines for pattern in patterns)


def read_config(lines: NumberedLines) -> TshConfig:
    """Return what Scorekeeper can use of a configuration. Other lines, such as prizes, are passed over."""
    config = TshConfig()
    remaining = ((line, text.strip()) for line, text in lines)
    for line, text in remaining:
        if begun := _BEGIN_FILE.fullmatch(text):
            name = "".join(filter(None, begun.groups()))
            config.files[name] = _embedded_file(name, line, remaining)
        elif division := _DIVISION.fullmatch(text):
            config.divisions.append(DivisionLine(line, division[1], division[2].partition(" #")[0].strip()))
        elif (option := _OPTION.fullmatch(text)) and not option[3]:
            name, values = option[1].lower(), _plain_values(option[4])
            if values and option[4].lstrip().startswith("{"):  # A value for each division: {'A' => 7, 'B' => 5}.
                for each, value in zip(values[::2], values[1::2], strict=False):
                    config.options[name, each.upper()] = ConfigOption(line, [value])
            else:
                config.options[name, (option[2] or "").strip("'\" ").upper()] = ConfigOption(line, values)
    return config


def _embedded_file(name: str, begun_at: int, remaining: Iterator[tuple[int, str]]) -> NumberedLines:
    lines: NumberedLines = []
    for line, text in remaining:
        if text.startswith("#end_file"):
            return lines
        if text.startswith("#begin_file"):
            break
        lines.append((line, text))
    raise FileError(f"The file {name[:40]!r} begins here and has no #end_file line. It may be cut short.", begun_at)


def _plain_values(perl: str) -> list[str] | None:
    values = []
    for token in _TOKEN.findall(perl):
        if token in ("#", ";"):
            break
        if len(token) > 1 and token[0] in "\"'“‘":
            values.append(re.sub(r"\\(\W)", r"\1", token[1:-1]))
        elif re.fullmatch(r"[+-]?\w[\w.-]*", token) and token != "x":  # Perl's x repeats a list.
            values.append(token)
        elif token not in _PUNCTUATION:
            return None
    return values


def option_line(name: str, value: ConfigValue, division: str = "", *, ours: bool = False) -> str:
    """Return the line that sets an option, perhaps for one division. With `ours`, tsh takes it for a comment."""
    of_division = f"{{'{division}'}}" if division else ""
    return f"{OUR_SETTING if ours else 'config'} {name}{of_division} = {_perl(value)}"


def _perl(value: ConfigValue) -> str:
    if isinstance(value, int):
        return str(value)
    if isinstance(value, str):  # Left bare, these marks would end the text, or make tsh run part of it.
        return '"' + re.sub(r'[\\"$@]', r"\\\g<0>", value) + '"'
    return f"[{', '.join(map(_perl, value))}]"
