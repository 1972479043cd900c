"""Install the linters and type checkers, and run them all. Those for the browser code need Node.js."""

import shutil
import subprocess
import sys

from environment import BIN, ROOT, install

if __name__ == "__main__":
    install("test", "photo", "lint", "bench")
    npm = shutil.which("npm") or sys.exit("The browser code's checks need npm. Install Node.js.")
    checks = [
        [str(BIN / "ruff"), "check"],
        [str(BIN / "ruff"), "format", "--check"],
        [str(BIN / "mypy")],
        [str(BIN / "lint-imports")],
        [str(BIN / "djhtml"), "--check", "--tabwidth=2", "templates"],
        [str(BIN / "djlint"), "--lint", "--rules=scripts/template_rules.yaml", "templates"],
        [npm, "install", "--no-package-lock", "--no-audit", "--no-fund", "--silent"],
        [npm, "run", "--silent", "check"],
    ]
    failed = [" ".join(check) for check in checks if subprocess.call(check, cwd=ROOT)]
    sys.exit("Failed: " + "; ".join(failed) if failed else 0)
