"""Time `scorekeeper recount` on a folder of GCG files, from the start of the process to its end.

Usage: python benchmarks/recount.py [FOLDER]
"""

import subprocess
import sys
import time
from pathlib import Path

GAMES = Path(__file__).resolve().parents[2] / "shared" / "games" / "tournament"
RUNS = 3


def seconds(files: list[Path]) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "scorekeeper", "recount", "--json", *map(str, files)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else GAMES
    if not (files := sorted(folder.glob("*.gcg"))):
        sys.exit(f"There are no GCG files in {folder}. Name a folder that has some.")
    print(f"recount of {len(files)} games: {min(seconds(files) for _ in range(RUNS)):.2f} s (600 in under 3 s)")


if __name__ == "__main__":
    main()
