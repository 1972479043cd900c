"""Importing word lists through the pages of a real server, while a game is scored: python benchmarks/word_import.py

The words are made up and come in random order, which is the slowest. The time runs from upload to saved. Memory is the
server's peak, where Linux reports it.
"""

import random
import re
import statistics
import string
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from meanwhile import turns_meanwhile

from tests.helpers.servers import Server
from tests.helpers.uploads import HEADERS, send_file, settled_page


def made_up(count: int) -> bytes:
    chance = random.Random(count)
    words = ("".join(chance.choices(string.ascii_lowercase, k=chance.randint(8, 15))) for _ in range(count))
    return "\n".join(words).encode()


def import_list(server: Server, words: bytes) -> None:
    page = send_file(server, "/word-lists", "file", words, "words.txt", tiles="english")[0].headers["Location"]
    settled_page(server, page)
    assert server.request(f"{page}/save", b"", HEADERS)[0].status == 303


def main() -> None:
    for count, target in ((280_000, "5 s"), (2_600_000, "60 s")):
        words = made_up(count)
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            with turns_meanwhile(server) as times:
                start = time.perf_counter()
                import_list(server, words)
                took = time.perf_counter() - start
            status = Path(f"/proc/{server.process.pid}/status")
            peak = re.search(r"VmHWM:\s+(\d+)", status.read_text()) if status.exists() else None
        memory = f", in {int(peak[1]) / 1000:.0f} MB" if peak else ""
        print(f"importing {count:,} words: {took:.1f} s{memory} (under {target}, in under 300 MB)")
        middle, worst = statistics.median(times) * 1000, max(times) * 1000
        print(f"a turn meanwhile: {middle:.0f} ms, slowest {worst:.0f} ms (no target)")


if __name__ == "__main__":
    main()
