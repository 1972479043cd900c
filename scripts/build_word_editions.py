"""Build what the built-in list and its school edition change in the base list, which build_word_list.py makes.

    npm pack harper.js@2.10.0                           # its engine holds Harper's dictionary as plain text
    python scripts/build_word_editions.py harper.js-2.10.0.tgz

Nothing is written unless the package has its known checksum. The words chosen for Scorekeeper are in word_choices/.
"""

import argparse
import fnmatch
import lzma
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from build_word_list import DATA, check, list_text

CHOICES = Path(__file__).parent / "word_choices"
HARPER_SHA256 = "a0799595fd6312b3e862b8ab06efe18c69dc093e2257ebcc7d1fa7beb3dabdab"
LONGEST = 21

# Harper's flags, which follow a word and a slash.
PARTS_OF_SPEECH = set("NVJR")
ABBREVIATION = "4"
SWEAR_WORD = "x"
ENDINGS = {"S": "s", "d": "ed", "G": "ing"}


def chosen(name: str) -> list[str]:
    return re.sub(r"#.*", "", (CHOICES / name).read_text("utf-8")).split()


def harper_entries(engine: bytes) -> dict[str, str]:
    """Return each plain lower-case word of three letters or more, with its flags."""
    start = engine.index(b"# Start of original dictionary import")
    text = engine[start : engine.index(b'{\n\t"affixes"', start)].decode()
    entries: dict[str, str] = {}
    for word, flags in re.findall(r"(?m)^([a-z]{3,})/(\S*)", text):
        entries[word] = entries.get(word, "") + flags
    return entries


def with_ending(word: str, ending: str) -> str:
    """Return a word with a regular ending. No consonant is doubled: Harper lists such forms by themselves."""
    if re.search("[^aeiou]y$", word) and not ending.startswith("ing"):
        return word[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        return word + ("es" if re.search("([sxz]|[cs]h)$", word) else "s")
    return word.removesuffix("e") + ending


def new_words(entries: dict[str, str], base: set[str], abbreviations: set[str]) -> Iterator[str]:
    """Yield the nouns, verbs, adjectives and adverbs that the base list lacks, with their inflections."""
    refused = base | abbreviations | set(chosen("not-words.txt"))
    for word, flags in entries.items():
        if word not in refused and ABBREVIATION not in flags and PARTS_OF_SPEECH & set(flags):
            yield word
            yield from (with_ending(word, ending) for flag, ending in ENDINGS.items() if flag in flags)
    yield from chosen("everyday.txt")


def matching(words: set[str], entries: list[str]) -> set[str]:
    """Return the words that entries cover, as the head of word_choices/offensive.txt explains."""
    patterns = re.compile("|".join(fnmatch.translate(entry) for entry in entries if "*" in entry))
    forms = set()
    for entry in entries:
        word = entry.removesuffix("+")
        forms |= {word, word + "s", with_ending(word, "s"), word + "es" if word.endswith("o") else word}
        if entry.endswith("+"):
            forms |= {with_ending(word, ending) for ending in ("ed", "ing", "ings", "er", "ers", "y", "ier", "iest")}
    return {word for word in words if word in forms or patterns.match(word)}


def write(name: str, words: set[str]) -> None:
    text = list_text({word.upper() for word in words}, LONGEST)
    (DATA / name).write_bytes(lzma.compress(text))
    print(f"{name}: {len(text.splitlines()):,} words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("package", type=Path, help="harper.js, as npm packs it")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"), help="SCOWL's lists")
    arguments = parser.parse_args()

    check("harper.js", arguments.package.read_bytes(), HARPER_SHA256)
    with tarfile.open(arguments.package) as archive:
        wanted = ("package/dist/harper_wasm_bg.wasm", "package/LICENSE")
        engine, licence = (file.read() for file in map(archive.extractfile, wanted) if file)
    entries = harper_entries(engine)
    base = set(lzma.decompress((DATA / "english.txt.xz").read_bytes()).decode().lower().split())
    files = [path for kind in ("abbreviations", "contractions") for path in arguments.scowl.glob(f"*-{kind}.*")]
    if not files:
        raise SystemExit(f"SCOWL's lists are not in {arguments.scowl}.")
    # SCOWL files a few clipped words, such as APP and DEF, with its abbreviations. everyday.txt puts those back.
    abbreviations = {word for path in files for word in path.read_text("utf-8").lower().split()}

    added = set(new_words(entries, base, abbreviations)) - base - set(chosen("not-words.txt"))
    swear_words = [word for word, flags in entries.items() if SWEAR_WORD in flags]
    offensive = matching(base | added, chosen("offensive.txt") + swear_words)
    write("added.txt.xz", added)
    write("not-for-school.txt.xz", offensive - matching(offensive, chosen("innocent.txt")))
    (DATA / "harper-notice.txt").write_bytes(licence)


if __name__ == "__main__":
    main()
