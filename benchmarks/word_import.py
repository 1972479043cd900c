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
import threading
import time
from pathlib import Path

from sample import whole_game
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.helpers.servers import KEY, Server

sys.path.insert(0, str(Path(__file__).parent.parent))

HEADERS = {"Authorization": f"Bearer {KEY}"}


def made_up(count: int) -> bytes:
    chance = random.Random(count)
    words = ("".join(chance.choices(string.ascii_lowercase, k=chance.randint(8, 15))) for _ in range(count))
    return "\n".join(words).encode()


def import_list(server: Server, words: bytes) -> None:
    with tempfile.TemporaryFile() as file:
        file.write(words)
        file.seek(0)
        boundary, body = encode_multipart({"tiles": "english", "file": FileStorage(file, "words.txt")})
    form = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
    page = str(server.request("/word-lists", body, HEADERS | form)[0].headers["Location"])
    while b"<progress" in server.request(page, None, HEADERS)[1]:
        time.sleep(0.2)
    assert server.request(f"{page}/save", b"", HEADERS)[0].status == 303


def keep_scoring(server: Server, done: threading.Event, times: list[float]) -> None:
    while not done.is_set():
        game = server.new_game()
        for action in whole_game():
            start = time.perf_counter()
            status, game = server.send(game, action)
            times.append(time.perf_counter() - start if status == 201 else float("inf"))
            if done.wait(0.1):
                return


def main() -> None:
    for count, target in ((280_000, "5 s"), (2_600_000, "60 s")):
        words, done, times = made_up(count), threading.Event(), list[float]()
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            scorer = threading.Thread(target=keep_scoring, args=(server, done, times))
            scorer.start()
            start = time.perf_counter()
            try:
                import_list(server, words)
            finally:
                took = time.perf_counter() - start
                done.set()
                scorer.join()
            status = Path(f"/proc/{server.process.pid}/status")
            peak = re.search(r"VmHWM:\s+(\d+)", status.read_text()) if status.exists() else None
        memory = f", in {int(peak[1]) / 1000:.0f} MB" if peak else ""
        print(f"importing {count:,} words: {took:.1f} s{memory} (under {target}, in under 300 MB)")
        middle, worst = statistics.median(times) * 1000, max(times) * 1000
        print(f"a turn meanwhile: {middle:.0f} ms, slowest {worst:.0f} ms (no target)")


if __name__ == "__main__":
    main()
