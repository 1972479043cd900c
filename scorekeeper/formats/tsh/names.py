"""Names as tsh files have them: `Surname, Given`, with `:AA004823` after a name that two members share."""

import re

NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
# NASPA's member numbers have this form. So have the ids of cross-tables.com, which start with XT.
NASPA_NUMBER = re.compile(r"(?!XT)[A-Z]{2}[0-9]{6}")

_TAG = re.compile(r" ?:([A-Z]{2}[0-9]{6})$")
_SUFFIX = re.compile(r"([JS]n?r|I{2,3}|IV)\.?")
_SURNAME_PARTICLES = frozenset("al bin da de del della den der di dos du el la le mac st ten ter van von".split())  # noqa: SIM905


def without_tag(name: str) -> str:
    return _TAG.sub("", name)


def tagged_number(name: str) -> str:
    """Return the NASPA member number that ends a name, or ""."""
    tag = _TAG.search(name)
    return tag[1] if tag and NASPA_NUMBER.fullmatch(tag[1]) else ""


def given_name_first(name: str) -> str:
    """Return `Ada Moss` for `Moss, Ada`. `Al Roy, Jr.` stays as it is."""
    surname, _, given = (part.strip() for part in name.partition(","))
    return f"{given} {surname}" if surname and given and not _SUFFIX.fullmatch(given) else name


def surname_first(name: str) -> str:
    """Return `Moss, Ada` for `Ada Moss`, `van Pelt, Jo` for `Jo van Pelt` and `Roy Jr., Al` for `Al Roy, Jr.`"""
    words = name.replace(",", " ").split()
    if given_name_first(name) != name or len(words) < 2:
        return name
    start = len(words) - (2 if len(words) > 2 and _SUFFIX.fullmatch(words[-1]) else 1)
    while start > 1 and words[start - 1].lower().rstrip(".") in _SURNAME_PARTICLES:
        start -= 1
    return f"{' '.join(words[start:])}, {' '.join(words[:start])}"


def safe_name(name: str) -> str:
    """Return a name in a form that no reader takes for a comment, for two fields or for a rating."""
    words = name.replace(";", ",").split()
    name = "_".join(words) + "_" * (len(words) == 1) if any(map(NUMBER.fullmatch, words)) else " ".join(words)
    return f"_{name}" if name.startswith("#") else name
