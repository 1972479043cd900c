"""Reading photographs of real boards through a server's `/api/read-board`, and turns meanwhile.

Usage: python benchmarks/photographs.py [FOLDER]

FOLDER has a folder of photographs for each source, and `expected.json`, as tests/helpers/real_photographs.py reads it.
"""

import json
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent.parent))

from meanwhile import measure_turns, spread

from tests.helpers.real_photographs import LabelledPhoto, as_labelled, labelled_photographs
from tests.helpers.servers import Server
from tests.helpers.uploads import send_file

PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "photos"


def read(server: Server, photo: LabelledPhoto, before: list[str]) -> Any:
    fields = {"tiles": photo.tiles, "before": "\n".join(before)}
    reply, data = send_file(server, "/api/read-board", "photo", photo.file.read_bytes(), photo.file.name, **fields)
    assert reply.status in (200, 422), data
    return json.loads(data)


def count_right(server: Server, photo: LabelledPhoto, times: list[float]) -> Counter[str]:
    """Read a photograph alone, and then with each board that it follows. A refusal counts as wrong."""
    replies = []
    for before in ([], *photo.before):
        start = time.perf_counter()
        replies.append(read(server, photo, before))
        times.append(time.perf_counter() - start)
    truth = "".join(photo.board)
    whole, *turns = (as_labelled(reply.get("board", [])) for reply in replies)
    sure = [turn for turn, reply in zip(turns, replies[1:], strict=True) if reply.get("sure")]
    return Counter(
        boards=1,
        boards_right=int(whole == truth),
        letters=sum(map(str.isalpha, truth)),
        letters_right=sum(seen == true and true.isalpha() for seen, true in zip(whole, truth, strict=False)),
        turns=len(turns),
        turns_right=turns.count(truth),
        sure=len(sure),
        sure_and_wrong=len(sure) - sure.count(truth),
    )


def report(source: str, counts: Counter[str]) -> None:
    for what, target in (("letters", "99%"), ("boards", "75%"), ("turns", "97%")):
        share = counts[f"{what}_right"] / max(counts[what], 1)
        print(f"{source}, right of {counts[what]} {what}: {share:.1%} ({target})")
    print(f"{source}, turns that it was sure of: {counts['sure'] / max(counts['turns'], 1):.1%} (80%)")
    print(f"{source}, wrong of {counts['sure']} sure turns: {counts['sure_and_wrong']} (1%)", flush=True)


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else PHOTOS
    if not (folder / "expected.json").exists():
        sys.exit(f"There is no expected.json in {folder}. Name a folder of labelled photographs.")
    photos = labelled_photographs(folder)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    times: list[float] = []
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
        for photo in photos:
            counts[photo.file.parent.name] += count_right(server, photo, times)
        for source, each in (*counts.items(), ("all photographs", sum(counts.values(), Counter()))):
            report(source, each)
        print(f"the first photograph, which loads the reader: {1000 * times[0]:.0f} ms (no target)")
        print(f"a photograph, {spread(times[1:])} (1 s)")
        measure_turns(server, "photographs", photos[::8], lambda photo: read(server, photo, []))


if __name__ == "__main__":
    main()
