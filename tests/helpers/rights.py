"""Who may use each route about games and words, written apart from the code that decides it."""

SCORING = {"scorer", "table"}
# Who may use each route besides the director. Events, the club, the desk and backups are tried in their areas.
RIGHTS = {
    "home.index": {"scorer", "table", "judge", "viewer"},
    "home.preferences": {"scorer", "table", "judge", "viewer"},
    "home.set_up": {"scorer", "table", "judge", "viewer"},
    "home.sample": {"scorer"},
    "rebuild_api.readings": {"scorer"},
    **dict.fromkeys(["new_game.page", "new_game.plan", "new_game.rematch", "game_api.create"], frozenset({"scorer"})),
    **dict.fromkeys(
        [
            "game.record",
            "game.overdraw",
            "game_api.enter",
            "game_api.screen",
            "game_api.look_ahead",
            "game_api.change_clock",
        ],
        SCORING,
    ),
    **dict.fromkeys(["game_files.game_file", "game_files.export", "past_games.history", "past_games.recount"], SCORING),
    **dict.fromkeys(["game.page", "game_api.read", "game_files.sheet", "game_files.gcg"], SCORING | {"viewer"}),
    **dict.fromkeys(["watching.game", "watching.replay", "game_api.clock"], SCORING | {"viewer"}),
    **dict.fromkeys(["camera.photo", "camera.compare", "photo_api.read_board"], SCORING),
    "watching.index": {"scorer", "viewer"},
    **dict.fromkeys(
        ["game_files.blank_sheets", "game_files.blank_pdf", "game_files.import_games"], frozenset({"scorer"})
    ),
    **dict.fromkeys(
        ["past_games.index", "past_games.table", "past_games.sheets", "judge.check"], frozenset({"scorer"})
    ),
    **dict.fromkeys(["judge.station", "judge.verdict"], frozenset({"scorer", "judge"})),
}
PUBLIC = {"static", "game_api.health", "home.about", "connect.join"}


def requests_to(app, game_id):
    values = {"game_id": game_id, "form": "csv", "source_id": 1, "link_id": "none", "filename": "manifest.json"}
    for rule in app.url_map.iter_rules():
        if not rule.endpoint.startswith(("events.", "club.", "backups.", "desk.")):
            path = rule.build({name: values[name] for name in rule.arguments})[1]
            yield from ((rule.endpoint, method, path) for method in rule.methods - {"HEAD", "OPTIONS"})


def allowed(role, endpoint):
    return role == "director" or endpoint in PUBLIC or role in RIGHTS.get(endpoint, ())
