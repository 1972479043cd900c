"""Print every figure in docs/figures.md. Arguments name the benchmarks to run, such as `turn`."""

import subprocess
import sys

from environment import PYTHON, ROOT, install

if __name__ == "__main__":
    install("test", "photo", "bench", "postgresql")
    scripts = sorted(path for path in (ROOT / "benchmarks").glob("*.py") if "__main__" in path.read_text("utf-8"))
    chosen = [script for script in scripts if script.stem in sys.argv[1:] or len(sys.argv) == 1]
    failed = [script.name for script in chosen if subprocess.call([PYTHON, script], cwd=ROOT)]
    sys.exit("Failed: " + ", ".join(failed) if failed else 0)
