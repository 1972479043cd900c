"""When two typed names are the same name."""

import unicodedata


def name_key(name: str) -> str:
    """What two spellings of a name share when they differ only in case, spacing or the shape of an apostrophe."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())
