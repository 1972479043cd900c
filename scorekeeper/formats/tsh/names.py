"""Names in tsh files, where one that two members share is followed by a number, as in `Moss, Ada:AA004823`."""

import re

NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
# NASPA's member numbers have this form. So have the ids of cross-tables.com, which start with XT.
NASPA_NUMBER = re.compile(r"(?!XT)[A-Z]{2}[0-9]{6}")

_TAG = re.compile(r" ?:([A-Z]{2}[0-9]{6})$")
_CONFIG = re.compile("config", re.IGNORECASE)


def without_tag(name: str) -> str:
    return _TAG.sub("", name)


def tagged_number(name: str) -> str:
    """Return the NASPA member number that ends a name, or ""."""
    tag = _TAG.search(name)
    return tag[1] if tag and NASPA_NUMBER.fullmatch(tag[1]) else ""


def safe_name(name: str) -> str:
    """Return a name in a form that no reader takes for a comment, an option, two fields or a rating."""
    words = safe_label(name).split()
    is_doubtful = any(map(NUMBER.fullmatch, words)) or _CONFIG.fullmatch(words[0])
    name = "_".join(words) + "_" * (len(words) == 1) if is_doubtful else " ".join(words)
    return f"_{name}" if name.startswith("#") else name


def safe_label(label: str) -> str:
    """Return the value of a field, such as a team, without the mark that would end it."""
    return label.replace(";", ",")
