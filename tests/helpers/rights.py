"""Who may use each route, written apart from the code that decides it. A route that is not here fails its test."""

from functools import wraps

ROLES = ("director", "scorer", "table", "judge", "viewer")
LET_IN = 299  # The status of every view after `make_views_idle`.

# The endpoints that each group may use. The director may use all. A table's link is for its own game and match alone.
_ENDPOINTS = {
    "anyone": "static game_api.health home.about connect.join backups.restore_progress",
    "scorer table judge viewer": "home.index home.preferences home.set_up downloads.page downloads.file",
    "scorer table viewer": """
        game.page game_api.read game_api.clock game_files.sheet game_files.gcg watching.game watching.replay
        events.api.match
    """,
    "scorer table": """
        game.record game.overdraw game_api.enter game_api.screen game_api.look_ahead game_api.change_clock
        game_files.game_file game_files.export past_games.history past_games.recount
        camera.photo camera.compare photo_api.read_board
    """,
    "scorer judge": "judge.station judge.verdict",
    "scorer viewer": """
        watching.index
        events.start.overview events.reports.watch events.files.standings events.follow.page events.follow.card
        events.sharing.bulletin events.api.index events.api.read events.api.standings
        club.api.ladder club.ladder.page club.ladder.pdf club.ladder.table club.ladder.player club.ladder.records
        club.reports.index club.reports.page club.reports.pdf club.tonight.page club.ratings.page
        club.posting.ladder_page club.posting.ladder_file club.posting.night_page club.posting.night_file
    """,
    "table": "events.table.page events.table.of_game events.api.slip events.api.dispute events.api.game",
    "scorer": """
        home.sample new_game.page new_game.plan new_game.rematch game_api.create rebuild_api.readings judge.check
        game_files.blank_sheets game_files.blank_pdf game_files.import_games
        past_games.index past_games.table past_games.sheets
        club.api.add_result club.api.take_back club.tonight.presence
        club.results.new club.results.page club.results.take_back club.results.put_back club.results.game
        desk.start.index desk.start.players desk.start.of_game desk.start.of_result desk.start.discard
        desk.sheets.page desk.board.page desk.board.photo desk.ending.page desk.result.apply
        desk.outcome.page desk.outcome.answer desk.outcome.ask_again desk.outcome.save desk.outcome.report
        desk.result.attach_to_result
    """,
    "director": """
        backups.choose_folder backups.download backups.index backups.restore backups.stop backups.verify
        club.entering.page club.importing.answer club.importing.api.import_results club.importing.api.list_imports
        club.importing.api.take_back club.importing.discard club.importing.look_over club.importing.page
        club.importing.take_back club.members.delete club.members.dissolve_group club.members.edit
        club.members.forget_name club.members.groups club.members.import_list club.members.index
        club.members.rename_group club.members.save_list club.members.table club.members.take_merge_back
        club.nights.close club.nights.reopen club.ratings.give club.ratings.options club.seasons.edit
        club.seasons.remove club.tonight.arrive club.tonight.attendance club.tonight.begin club.tonight.clear
        club.tonight.seat club.tonight.table club.tonight.table_size
        connect.again connect.all_back connect.choose_address connect.create connect.index connect.revoke
        connect.revoke_by_api connect.show
        desk.result.add_as_result desk.result.attach_to_match desk.result.detach desk.start.of_match
        events.api.command events.api.create events.api.link events.api.log events.api.pair events.api.put_away
        events.api.report events.api.result events.api.roster events.api.sample events.api.take_over
        events.files.games events.files.page events.files.printout events.files.printout_by_api events.files.tou
        events.files.tsh events.plans.add_rounds events.plans.page events.plans.ready events.players.player
        events.players.roster events.rating.api.check events.rating.api.lists events.rating.api.load_list
        events.rating.api.matches events.rating.api.remove_list events.rating.api.results events.rating.page
        events.rating.rating_list events.reports.log events.reports.prizes events.reports.standings
        events.results.match events.results.typing events.rounds.change events.rounds.pairings events.rounds.paper
        events.rulings.page events.setup.new events.setup.prizes events.setup.settings events.sharing.page
        events.start.index events.start.put_away events.start.sample events.table.links events.table.show_link
        events.takeover.page
        house_rules.edit house_rules.index house_rules.make_default house_rules.remove house_rules.restore
        judge.log
        stop.ask stop.stop switch.let_in switch.shut_out
        word_lists.discard word_lists.index word_lists.make_default word_lists.own_words word_lists.read_again
        word_lists.remove word_lists.save word_lists.upload
    """,
}
RIGHTS = {endpoint: group.split() for group, endpoints in _ENDPOINTS.items() for endpoint in endpoints.split()}

# What stands in a route's address, unless the caller gives a value.
_VALUES = {"form": "csv", "federation": "naspa", "filename": "manifest.json"}


def allowed(role, endpoint):
    """Whether a role may use a route. The role is None for a device without a link."""
    return role == "director" or role in RIGHTS[endpoint] or "anyone" in RIGHTS[endpoint]


def make_views_idle(app):
    """Have every view do nothing but answer `LET_IN`, so that no request changes what a later one meets."""
    for endpoint, view in app.view_functions.items():
        app.view_functions[endpoint] = wraps(view)(lambda **_: ("", LET_IN))


def requests_to(app, **values):
    """The endpoint, method and path of every route, with these values in the paths and any others made up."""
    for rule in app.url_map.iter_rules():
        made_up = _VALUES | {"extension": "csv" if "csv" in rule.rule else "txt"}
        path = rule.build({name: (made_up | values).get(name, 1) for name in rule.arguments})[1]
        yield from ((rule.endpoint, method, path) for method in sorted(rule.methods - {"OPTIONS"}))
