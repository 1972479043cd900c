"""How a typed name is tidied, when two typed names are the same name, and how names are sorted and searched."""

import unicodedata

# Unicode does not take these apart into a letter and its accent.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})


def clean_name(text: str) -> str:
    """Return a name as it is stored: with single spaces, none at its ends, and each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: str) -> str:
    """Return what two spellings of a name share if they differ only in case, spacing or the shape of an apostrophe."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def without_accents(name: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))


def plain_letters(name: str) -> str:
    """Return a name in lower case, without accents or punctuation, for sorting and searching."""
    letters = without_accents(name.casefold()).translate(_PLAIN_LETTERS)
    return "".join(char for char in letters if char.isalnum() or char == " ")


def is_found_by(name: str, typed: str) -> bool:
    """Return whether every word that was typed is somewhere in a name, whatever its case, accents and punctuation."""
    letters = plain_letters(name)
    return all(word in letters for word in plain_letters(typed).split())
