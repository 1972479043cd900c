"""A verdict needs nothing to be written, so a full disk must not withhold one."""

import subprocess
import sys

import pytest

from tests.helpers.laptop import Visitor
from tests.helpers.servers import KEY, SCOREKEEPER, Server, environment

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process."),
    pytest.mark.parametrize("database", ["sqlite"]),
]


def stop_files_growing(process_id=0, size=0):
    import resource

    resource.prlimit(process_id, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def judge_by_command(home, word):
    command = [*SCOREKEEPER, "judge", word]
    done = subprocess.run(
        command, env=environment(home.folder), preexec_fn=stop_files_growing, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def test_the_pages_and_the_api_still_judge_and_a_new_tablet_can_join_in(home):
    with Server(home.folder) as server:
        link = server.call("/api/links", {"role": "scorer"})[1]
        stop_files_growing(server.process.pid, 1_000)
        assert server.call("/api/links", {"role": "judge"})[0] == 503
        for word, is_good in (("horn", True), ("hron", False)):
            assert server.call("/api/judge", {"words": [word]}) == (
                200,
                {"acceptable": is_good, "word_list": "built-in"},
            )
            for page in ("judge", "words"):
                tablet = Visitor(f"http://127.0.0.1:{server.port}/{page}?key={link['key']}")
                button = tablet.html.select_one("main form button").get_text().strip()
                assert tablet.press(button, words=word, word_list="").status == 200
                assert ("acceptable" in tablet.text.lower(), "not acceptable" in tablet.text.lower()) == (
                    True,
                    not is_good,
                )
        assert Visitor(f"http://127.0.0.1:{server.port}/connect/{link['id']}?key={KEY}").status == 200


def test_the_command_still_judges_before_beside_and_after_a_server(home):
    assert judge_by_command(home, "horn") == (0, "Acceptable, by built-in.\n")
    with Server(home.folder) as server:
        server.new_game()
        assert judge_by_command(home, "hron") == (1, "Not acceptable, by built-in.\n")
    assert judge_by_command(home, "horn") == (0, "Acceptable, by built-in.\n")
