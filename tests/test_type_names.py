"""No two public types share a name, so a search for one finds one thing."""

import ast
import re
from collections import defaultdict

from tests.helpers.paths import ROOT


def public_types(source):
    """Yield the name of each class and type alias at the top level of a module."""
    for statement in ast.parse(source).body:
        match statement:
            case ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(ast.Name(id=name)):
                if re.match("[A-Z]+[a-z]", name):
                    yield name


def test_classes_and_aliases_count_but_private_types_constants_and_type_variables_do_not():
    source = "class Seat: ...\nclass _Row: ...\nScore = int\nWord: TypeAlias = str\nMAX_SEATS = 4\nT = TypeVar('T')"
    assert list(public_types(source)) == ["Seat", "Score", "Word"]


def test_each_public_type_is_defined_once():
    modules = defaultdict(list)
    for path in (ROOT / "scorekeeper").rglob("*.py"):
        for name in public_types(path.read_text("utf-8")):
            modules[name].append(str(path.relative_to(ROOT)))
    assert "Game" in modules
    assert {name: paths for name, paths in modules.items() if len(paths) > 1} == {}
