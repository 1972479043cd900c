"""The game that the benchmarks play."""

import json
from pathlib import Path
from typing import Any

CASES = Path(__file__).parent.parent / "tests" / "cases" / "rulebook.json"


def whole_game() -> list[Any]:
    """The 33 actions of a two-seat game with bingos, blanks, exchanges, four challenges and going out."""
    cases = json.loads(CASES.read_text("utf-8"))
    case = next(case for case in cases if case["name"].startswith("Whole game, two seats: exchanges"))
    return [step["action"] for step in case["steps"] if "refused" not in step]
