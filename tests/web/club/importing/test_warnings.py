"""What the preview says about a reading that could be wrong."""

from dataclasses import replace

from tests.helpers.result_files import as_upload


def test_the_preview_says_how_handicaps_are_read_and_offers_the_other_way(app, store, pages):
    app.extensions["edition"] = replace(app.extensions["edition"], run_long_work=lambda work: work())
    text = "Date,Player,Score,Handicap,Opponent,Score\n2024-03-05,Ann,340,40,Ben,350\n2024-03-05,Cy,1,,Di,0"
    pages.open("/club/imports").press("Look at the file", file=as_upload(text))
    for words in ("already including its handicap", "Ann 340 (with a handicap of 40), Ben 350", "1 thing to check"):
        assert words in pages.text
    menu = pages.html.select(".file-columns select")[3]["name"]
    pages.press("Read it again with my changes", **{menu: "added-handicap1"})
    assert "Ann 380 (with a handicap of 40), Ben 350" in pages.text
    assert "already including" not in pages.text
