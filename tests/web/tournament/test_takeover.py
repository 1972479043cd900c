"""The step after an event is read from files."""

import io

TOU = b"""\
*M02.05.2026 May Day
*A
0
Al 2600 2 2001 1
Bo  300 1 2400 3
Di 2001 3  350 2
Ed    0 4    0 4
*** END OF FILE ***
"""


def read(pages, data=TOU, name="may.tou"):
    pages.open("/events").press("Read the files", files=(io.BytesIO(data), name))
    return "/api" + pages.url.removesuffix("/take-over")


def table(api, url):
    rows = api.get(f"{url}/standings").json["divisions"][0]["players"]
    return {row["name"]: (row["wins"], row["losses"], row["spread"], row["withdrawn"]) for row in rows}


def test_one_step_settles_byes_caps_rounds_and_leavers(api, pages):
    url = read(pages)
    assert ("Where the file has 2001 (2 times)" in pages.text, pages.value("name")) == (True, "May Day")
    ed = pages.value("leavers", within="label:last-child")
    typed = {"plans-0-rounds": "4", "plans-0-caps": "200, 0", "kinds-1": "forfeit", "exceptions-1": "absence"}
    pages.press("Take it over", word_list="built-in", bye_spread="100", leavers=ed, **typed)
    assert table(api, url) == {
        "Al": (2, 0, 300, False),
        "Bo": (1, 1, -150, False),
        "Di": (0, 1, -50, False),
        "Ed": (0, 2, -100, True),
    }
    assert "Counted rounds without a game as 1 bye and 2 forfeits." in [
        each["words"] for each in api.get(f"{url}/log").json["log"]
    ]
    assert pages.html.select_one(".step .main").text == "Pair round 3"


def test_saved_again_as_it_stands_it_changes_nothing(api, pages):
    url = read(pages)
    pages.press("Take it over", word_list="built-in", **{"exceptions-0": "forfeit"})
    before = api.get(url).json["revision"]
    pages.open(url.removeprefix("/api") + "/take-over").press("Take it over")
    assert (pages.status, api.get(url).json["revision"]) == (200, before)


def test_a_tsh_file_needs_a_name_and_a_refusal_keeps_what_was_typed(api, pages):
    url = read(pages, b"Al 1500 2 2; 400 400\nBo 1400 1 1; 300 300\n", "a.t")
    assert pages.press("Take it over", word_list="built-in").status == 422
    pages.press("Take it over", name="June Open", **{"plans-0-rounds": "1"})
    assert ("already have 2 rounds" in pages.text, pages.value("name")) == (True, "June Open")
    pages.press("Take it over", **{"plans-0-rounds": "2"})
    assert api.get(url).json["settings"]["name"] == "June Open"
