"""A club in full swing, with long names and large figures, and the address of each of its ordinary pages."""

import random
from datetime import date, timedelta

from scorekeeper.club.ladder import Season
from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.game import Finish, Play
from scorekeeper.store.club import members as club_members
from scorekeeper.store.club import nights as club_nights
from scorekeeper.store.club import seasons as club_seasons
from scorekeeper.store.club.groups import put_in_group
from scorekeeper.store.club.imports import drafts, working
from scorekeeper.store.club.ratings.giving import give_rating
from scorekeeper.store.club.ratings.options import RatingOptions, save_options
from scorekeeper.store.db.database import today
from scorekeeper.store.tournament import sample as event_sample
from scorekeeper.store.tournament.rating_lists import save_list
from scorekeeper.store.words import imports as word_imports
from tests.helpers.clients import Api, Pages
from tests.helpers.club import DIRECTOR, hand_in, id_of
from tests.helpers.desk import EITHER_ORDER, EITHER_ORDER_SCORES, SCORES, recount
from tests.helpers.games import FIVE_TURNS
from tests.helpers.result_files import HEADINGS, send_results
from tests.helpers.tournaments import Open

LONG = "Maximiliana Featherstonehaugh-Cholmondeley"
UNBROKEN = "Wolfeschlegelsteinhausenbergerdorff"
NAMES = [LONG, UNBROKEN, "Margaret Okafor", "Tom Reilly", "Priya Raman", "Siobhán Ní Bhriain", "Wei", "Joan", "Kofi"]


def busy_club(app):
    """Fills the app, and gives the address of every page that the director sees in the ordinary frame."""
    api = Api(app)
    club = [*_club(app), *_imports(app, api)]
    return ["/", "/nowhere", *club, *_games(api), *_tournaments(app, api), *_desk(app), *_set_up(app, api)]


def _club(app):
    chance = random.Random(3)
    with app.app_context():
        club_members.add_members(NAMES)
        for weeks in range(1, 13):
            day = (date.fromisoformat(today()) - timedelta(weeks=weeks)).isoformat()
            result = hand_in(day, **{LONG: chance.randint(480, 620), UNBROKEN: chance.randint(200, 300)})
            hand_in(day, **{name: chance.randint(150, 450) for name in chance.sample(NAMES, 2 + weeks % 3)})
        club_seasons.save_season(Season("", "Winter league", day, "2999-01-01", "percentage", minimum=3))
        save_options(RatingOptions(CLUB_SYSTEMS["points"], handicaps=True))
        give_rating("opening", id_of(LONG), 1850, 12, UNBROKEN, opening=True)
        put_in_group([id_of("Joan"), id_of("Kofi")], UNBROKEN)
        club_nights.open_night()
        club_nights.mark_attendance(names=NAMES)
        club_nights.seat_tables([[id_of(LONG), id_of("Wei")], [id_of("Joan"), id_of("Kofi")]])
        player, table = id_of(LONG), club_nights.tonight().playing[0].id
    pages = ["tonight", "tonight/here", "tonight/tables/new", f"tonight/tables/{table}", "nights", f"nights/{day}"]
    pages += [f"nights/{today()}/close", "ladder", "ladder?season=all", "records", "seasons", "players"]
    pages += ["players/import", f"players/{player}", f"players/{player}/edit", "results/new", f"results/{result.id}"]
    pages += ["players/groups", "players/delete", "ratings", "ratings/options", f"ratings/players/{player}"]
    pages += ["ladder/share", f"nights/{day}/share"]
    return [f"/club/{each}" for each in pages]


def _imports(app, api):
    """An import that is saved, and a file that is being looked over, with a near name, a bye and a faulty row."""
    import_id = send_results(api, f"{HEADINGS}2024-03-05,{LONG},412,{UNBROKEN},377").json["id"]
    rows = [f"3/4/2024,{LONG}s,412,{UNBROKEN}son,377", "3/4/2024,Joan,50,Bye,0", f"3/4/2024,Wei,{UNBROKEN},Kofi,300"]
    with app.app_context():
        draft = drafts.begin_draft(f"{UNBROKEN}.csv", (HEADINGS + "\n".join(rows)).encode())
        working.preview_draft(draft)
    return ["/club/imports", f"/club/imports/files/{draft.id}", f"/club/imports/{import_id}/take-back"]


def _games(api):
    for seats in (NAMES[2:4], NAMES[4:8]):
        api.new_game(*FIVE_TURNS, Finish(confirmed=True), seats=seats)
        api.new_game(*FIVE_TURNS[:3], seats=seats)
    miscounted = Play("8F", "HORN", announced=114)
    game = api.new_game(miscounted, *FIVE_TURNS[1:], Finish(confirmed=True), seats=(LONG, UNBROKEN))["id"]
    api.link("judge", label=LONG).post("/api/judge", {"words": ["oxyphenbutazone", "hron"]})
    pages = ["/games", "/games/new", "/games/import", "/blank-sheets", "/watch", "/words", "/judge/log"]
    return [
        *pages,
        f"/club/games/{game}",
        *(f"/games/{game}/{end}" for end in ("history", "recount", "export", "overdraw")),
    ]


def _desk(app):
    """A recount that is saved, one at each kind of question, and one that fits no game."""
    pages = Pages(app)
    scores = [114, *SCORES[1:]]
    saved = recount(pages, scores, names=(LONG, UNBROKEN), second=SCORES, totals=[114, 9, 149, 25, 165])
    pages.press("Save the recount")
    asking = recount(pages, EITHER_ORDER_SCORES, EITHER_ORDER, names=(LONG, UNBROKEN))
    challenged = recount(pages, [19, *SCORES[1:]], names=(LONG, UNBROKEN), rules="wespa")
    stuck = recount(pages, SCORES[:2], names=(LONG, UNBROKEN))
    steps = [f"{stuck}/{step}" for step in ("players", "sheets/1", "sheets/2", "board", "ending")]
    return ["/desk", saved, asking, challenged, stuck, *steps]


def _tournaments(app, api):
    roster = "\n".join(f"{name} {1900 - 90 * place}" for place, name in enumerate(NAMES))
    tiebreaks = ["spread", "head-to-head", "total-points", "buchholz"]
    event = Open(api, roster, rounds=5, name="The Greater Manchester Winter Open", tiebreaks=tiebreaks)
    event.do("change-division", division=event.division, prizes=[{"value": 1250}, {"kind": "upset", "value": 25}])
    for number, entrant in enumerate(NAMES):
        changes = {"team": (LONG, UNBROKEN)[number % 2], "member_number": f"AA00{number}", "country": "New Zealand"}
        event.do("edit-entrant", entrant=event[entrant], changes=changes)
    for _ in range(3):
        for table in range(1, 5):
            event.ok("results", table=table, scores=[700 - 31 * table, 206 + 17 * table])
        event.pair()
    event.ok("results", table=2, scores=[412, 377])
    event.do("penalty", entrant=event[LONG], round=2, spread=-100, reason=UNBROKEN)
    with app.app_context():
        save_list("naspa", "list.csv", f"Name,Rating\n{LONG},1650\n{UNBROKEN}s,1400\n".encode())
        sample = f"/events/{event_sample.add_sample_event(DIRECTOR)}"
    match, division = f"/matches/{event.match()['id']}", f"/divisions/{event.division}"
    shared = ["", "/players", "/pairings", "/standings", "/watch", "/watch?show=standings"]
    own = [*shared, f"/players/{event[LONG]}", "/results", "/prizes", "/print", "/setup", "/log", "/tables"]
    own += [
        "/watch?show=names",
        match,
        f"{match}/table",
        division,
        f"{division}/rounds/4",
        f"{division}/rounds/5/paper",
    ]
    own += ["/follow", f"/follow/{event[LONG]}", "/share", "/watch?show=prizes", "/rulings", f"{division}/prizes"]
    own += ["/add-rounds", "/rating", "/rating/wespa", "/rating-list", "/take-over"]
    pages = ["/events", "/events/new", f"/club/players/enter/{event.id}"]
    return [*pages, *(event.page + each for each in own), *(sample + each for each in shared)]


def _set_up(app, api):
    with app.app_context():
        saved, waiting = (word_imports.begin_import(name, "words.txt", "english") for name in ("Club", "Tuesdays"))
        for each in (saved, waiting):
            word_imports.run_import(each, f"horn\nhorn\nfarm\npaste\nmob\nbit\nr2d2\n{UNBROKEN}\n".encode())
        word_imports.save_import(saved)
    pages = ["/set-up", "/settings", "/about", "/join"]
    pages += ["/connect", "/connect/again", f"/connect/{api.link('viewer').link_id}"]
    pages += ["/word-lists", f"/word-lists/imports/{waiting}", "/word-lists/own-words?name=Club"]
    pages += ["/word-lists/remove?name=Club", "/house-rules", "/house-rules/edit"]
    return [*pages, "/backups", "/backups/restore", "/backups/verify"]
