"""Importing a club's results into a real server, while a game is scored: python benchmarks/results_import.py [RESULTS]

The club has 2,000 names and keeps ABSP ratings. The time runs from the upload until the ratings are worked out. Through
the pages, it includes the preview. Memory is the server's peak, where Linux reports it. Its processor time includes
its start and the turns.
"""

import os
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from meanwhile import turns_meanwhile

from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.formats.spreadsheet.writing import CellValue, to_csv, to_xlsx
from scorekeeper.store.club.ratings.options import RatingOptions, save_options
from scorekeeper.store.opening import ready_data
from tests.helpers.servers import Server
from tests.helpers.uploads import HEADERS, send_file, settled_page

NAMES = 2_000
NIGHTS = 520


def made_up(count: int) -> list[list[CellValue]]:
    """Return ten years of weekly nights, at which people slowly come and go."""
    chance = random.Random(count)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]
    words = ["".join(chance.choices(syllables, k=3)).title() for _ in range(600)]
    names = list(dict.fromkeys(f"{chance.choice(words[:200])} {chance.choice(words[200:])}" for _ in range(3 * NAMES)))
    rows: list[list[CellValue]] = [["Date", "Player", "Score", "Opponent", "Opp score"]]
    for number in range(count):
        night = date(2015, 1, 6) + timedelta(weeks=NIGHTS * number // count)
        first = (NAMES - 100) * number // count
        one, other = chance.sample(names[first : first + 101], 2)
        rows.append([f"{night:%d/%m/%Y}", one, chance.randint(250, 520), other, chance.randint(250, 520)])
    return rows


def by_the_api(server: Server, data: bytes) -> None:
    assert send_file(server, "/api/results/import", "file", data)[0].status == 201


def by_the_pages(server: Server, data: bytes) -> None:
    start = time.perf_counter()
    page = send_file(server, "/club/imports", "file", data)[0].headers["Location"]
    settled_page(server, page)
    print(f"the preview alone, in the next figure: {time.perf_counter() - start:.1f} s (no target)")
    server.request(page, b"save=yes", HEADERS | {"Content-Type": "application/x-www-form-urlencoded"})
    assert "See the ladder" in settled_page(server, page)


def usage(server: Server) -> str:
    process = Path(f"/proc/{server.process.pid}")
    if not process.exists():
        return ""
    peak = int(re.findall(r"VmHWM:\s+(\d+)", (process / "status").read_text())[0])
    ticks = sum(map(int, (process / "stat").read_text().rpartition(")")[2].split()[11:13]))
    return f", {ticks / os.sysconf('SC_CLK_TCK'):.1f} s of processor time, {peak / 1000:.0f} MB"


def measure(title: str, way: Callable[[Server, bytes], None], data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with ready_data(folder):
            save_options(RatingOptions(CLUB_SYSTEMS["absp"], handicaps=False))
        with Server(Path(folder)) as server:
            with turns_meanwhile(server) as times:
                start = time.perf_counter()
                way(server, data)
                took = time.perf_counter() - start
            print(f"{title}: {took:.1f} s{usage(server)} (under 15 s for 50,000)")
    print(f"a turn meanwhile: {statistics.median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms (no target)")


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 50_000
    rows = made_up(count)
    for form, data in (("CSV", to_csv(rows)), ("xlsx", to_xlsx(rows, "Results"))):
        measure(f"{count:,} results from {form}, by the API", by_the_api, data)
        measure(f"{count:,} results from {form}, by the pages", by_the_pages, data)


if __name__ == "__main__":
    main()
