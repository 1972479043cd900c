"""How a typed name is tidied, and when two typed names are the same name."""

import unicodedata


def clean_name(text: str) -> str:
    """Return a name as it is stored: with single spaces, none at its ends, and each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: str) -> str:
    """Return what two spellings of a name share if they differ only in case, spacing or the shape of an apostrophe."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())
