"""What a tablet needs to put Scorekeeper on its home screen."""


def test_the_manifest_and_its_icons_are_served(api):
    icons = api.get("/static/manifest.json").json["icons"]
    assert [api.get(f"/static/{icon['src']}").mimetype for icon in icons] == ["image/png"] * 2
