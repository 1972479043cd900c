"""Files have our own types, whatever the system calls them."""

import json
import re
import subprocess
import sys
from inspect import getsource

import pytest

from scorekeeper.web.common.media_types import MEDIA_TYPES
from tests.helpers.paths import ROOT

# The types are spoiled before the app is imported, as Windows' registry would have them.
ASK = """
import json, mimetypes, sys
for suffix in sys.argv[2:]:
    mimetypes.add_type("text/plain", suffix)
from scorekeeper.web import create_app
from tests.helpers.clients import Api

api = Api(create_app(sys.argv[1]))
game = "/api/games/" + api.new_game()["id"]
paths = [f"/static/{name}" for name in ("js/common/dom.js", "css/common/base.css", "manifest.json")]
paths += ["/static/icons/icon.svg", "/static/icons/icon-192.png", "/games.csv", "/games.xlsx"]
print(json.dumps({path: api.get(path).mimetype for path in [*paths, f"{game}/sheet.pdf", f"{game}/game.json"]}))
"""


@pytest.mark.slow
def test_a_system_that_calls_everything_plain_text_is_not_believed(new_home):
    command = [sys.executable, "-c", ASK, new_home("sqlite").folder, *MEDIA_TYPES]
    served = {
        (path[path.rindex(".") :], kind)
        for path, kind in json.loads(subprocess.check_output(command, cwd=ROOT)).items()
    }
    assert served == set(MEDIA_TYPES.items())


def test_every_kind_of_static_file_has_a_type():
    suffixes = {path.suffix for path in (ROOT / "static").rglob("*.*") if not path.name.endswith(".d.ts")}
    assert suffixes - {""} <= MEDIA_TYPES.keys()


def test_every_route_that_gives_a_pdf_ends_in_pdf_since_that_is_how_the_viewer_knows_it(app):
    gives_pdf = re.compile(r'"\.pdf"\)|download_score_sheets\(')
    rules = [
        rule for rule in app.url_map.iter_rules() if gives_pdf.search(getsource(app.view_functions[rule.endpoint]))
    ]
    assert {rule.rule[-4:] for rule in rules} == {".pdf"}
