"""An installation with a bit of everything in it."""

from scorekeeper.club.ladder import Season
from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.game import (
    Adjust,
    Challenge,
    Correct,
    Exchange,
    Finish,
    Overtime,
    Pass,
    Play,
    Points,
    Redo,
    Reopen,
    Resign,
    Sign,
    Star,
    TilesLeft,
    Undo,
)
from scorekeeper.game.rules import Rules
from scorekeeper.store.access import links, short_codes
from scorekeeper.store.access.links import Link
from scorekeeper.store.club import members as club_members
from scorekeeper.store.club import nights as club_nights
from scorekeeper.store.club import seasons as club_seasons
from scorekeeper.store.club.catching_up import catch_up
from scorekeeper.store.club.groups import put_in_group
from scorekeeper.store.club.ratings.giving import give_rating
from scorekeeper.store.club.ratings.options import RatingOptions, save_options
from scorekeeper.store.db import settings
from scorekeeper.store.desk.photos import set_photo
from scorekeeper.store.desk.starting import start_for_game, start_for_match
from scorekeeper.store.games import house_rules
from scorekeeper.store.games import search as game_lists
from scorekeeper.store.tournament import changes as event_changes
from scorekeeper.store.tournament import events
from scorekeeper.store.tournament import sample as event_sample
from scorekeeper.store.tournament import tables as event_tables
from scorekeeper.store.tournament.importing import import_event
from scorekeeper.store.tournament.rating_lists import save_list
from scorekeeper.store.words import imports as word_imports
from scorekeeper.store.words import lists as word_lists
from scorekeeper.tournament.commands.attendance import ArriveLate, Withdraw
from scorekeeper.tournament.commands.matches import AddPlayoff
from scorekeeper.tournament.commands.pairings import PaperPair, Publish, TypeRound
from scorekeeper.tournament.commands.results import CorrectResult, Dispute, EnterResult, Forfeit
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.tournament.commands.rulings import AddNote, GivePenalty, GiveWarning
from scorekeeper.tournament.commands.setup import AddDivision
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.settings import Prize, RoundPlan
from scorekeeper.tournament.tables import unfinished_fixtures
from tests.helpers.clients import Api, Pages
from tests.helpers.club import hand_in, id_of
from tests.helpers.desk import EITHER_ORDER, EITHER_ORDER_SCORES, SCORES, fill_in, recount
from tests.helpers.games import FIVE_TURNS, ONE_SQUARE_OFF, case_actions
from tests.helpers.histories import send_result
from tests.helpers.result_files import HEADINGS, send_results

DIRECTOR = Link(None, "", "director")
EVERY_ACTION = [
    Play("8G", "[CH]O[RR]O", announced=31, rack="[CH][RR]OOSAL"),
    Challenge(1, words=("chorro",)),
    Play("J5", "*PO[ll]O"),
    Challenge(2, ruling="invalid"),
    Exchange(2, tiles="QZ"),
    Star(3, "Goes twice", 10, extra_turn=True),
    Pass(),
    Undo(),
    Redo(),
    Play("G8", "[CH]A[CH]A", confirmed=True),
    Correct(4, 5, (Exchange(3),)),
    TilesLeft(60, (7, 7, 6, 7)),
    Points(21, "niño"),
    Adjust(1, -10, "Zoë <b>said so"),
    Resign(2),
    Overtime(0, 61),
    Finish(("A[LL]?", "", "", "Ñ")),
    Sign(),
    Reopen("A slip"),
    Sign(),
]
TOU = b"""*M04.03.2026 Spring
*A
                                       0
Ada Moss             2400   2
Ben Hart              350   1
*** END OF FILE ***
"""
PHOTOGRAPH = b"\xff\xd8 stands for a JPEG \x00\xff\xd9"


def fill(app):
    """Gives the id of the game that has every kind of action."""
    api = Api(app)
    with app.app_context():
        source_id = word_imports.begin_import("Español", "palabras.txt", "spanish")
        word_imports.run_import(source_id, "chorro\tun golpe de agua\nniño\tun menor\npollo\tun ave\n".encode())
        word_imports.save_import(source_id)
        word_lists.set_own_words("Español", ["llama"], ["pollo"])
        house_rules.save_rules("Tuesdays", Rules(bingo_bonus=35), default=True)
        house_rules.save_rules("Mondays", Rules(bingo_bonus=20))
        house_rules.save_rules("Juniors", Rules(bingo_bonus=20), changing="Mondays")
        house_rules.remove_rules("Juniors")
        settings.put("paper", "letter")
    seats = [{"names": names} for names in (["Zoë <b>Łuk", "=Eli"], ["Борис & Co"], ["Cy"], ["Dee"])]
    options = {"tiles": "spanish", "challenge": "per-word", "challenge_words": "chosen", "counts": "announced"}
    set_up = {"rules": "power-tiles", "options": options, "word_list": "Español", "seats": seats}
    richest = api.record(api.post("/api/games", set_up).json, *EVERY_ACTION)
    api.new_game(*case_actions("Whole game, two seats: exchanges"), rules="Tuesdays")
    _timed_game(api)
    playing = api.new_game(*FIVE_TURNS, rules="finish-line", seats=("Cy", "Dee"))
    table = api.link("table", game=playing["id"], label="By the window")
    Pages(app, table.key)
    api.link("judge").post("/api/judge", {"words": ["horn", "hron"]})
    api.post(f"/api/links/{api.link('viewer').link_id}/revoke")
    with app.app_context():
        short_codes.code_for(table.link_id)
        short_codes.redeem("wrong", "a tablet")
    _event(app, api)
    _schools(app)
    _club(app, api)
    _desk(app)
    _moved_in(app, api)
    _taken_over(app)
    _rarities(app, api)
    return richest["id"]


def _timed_game(api):
    """Its first word has been moved, and its finish came with overtime from the clock."""
    game = api.new_game(*ONE_SQUARE_OFF, rules="wespa", seats=("Gus", "Hal"))
    for change in ({"kind": "start"}, {"kind": "pause"}, {"kind": "set", "seat": 1, "seconds": -75}):
        api.post(f"/api/games/{game['id']}/clock", change | {"request_id": change["kind"]})
    api.record(game, Correct(0, 5, tuple(FIVE_TURNS)), Finish(confirmed=True))


def _event(app, api):
    with app.app_context():
        event_id = event_sample.add_sample_event(DIRECTOR)
        first, second, *_ = (fixture.match for fixture in unfinished_fixtures(events.get_event(event_id).event))
        event_tables.table_link(event_id, first.id)
        game_id, _ = event_tables.start_table_game(event_id, first.id, DIRECTOR, first.entrants[0])
    api.record(api.game(game_id), *FIVE_TURNS, Finish(confirmed=True))
    changes = [
        CorrectResult(first.id, (300, 410), reason="Recount"),
        Dispute(first.id, "Check it"),
        Withdraw(second.entrants[0], unplayed="forfeit"),
        ArriveLate(2, PlayerDetails("Vic"), play_bye=True),
    ]
    with app.app_context():
        event_changes.change_event(event_id, changes, DIRECTOR)


def _schools(app):
    """Pairs in teams, through quads and into a final, with each kind of ruling and a rating list."""
    plan = (*[RoundPlan("quads")] * 3, *[RoundPlan("knockout", None, cut=2, games=2, others="australian")] * 2)
    entries = tuple(
        RosterEntry(f"Ann {letter} & Ben {letter}", team=f"School {number // 2}", member_number=letter, country="Malta")
        for number, letter in enumerate("STUVWXYZ")
    )
    chosen = {"name": "Schools", "dictionary": "Paper", "keep_apart": True, "rating_system": "absp"}
    set_up = [AddDivision("A", plan, (Prize("team", value=50),)), AddEntrants(entries, present=True)]
    with app.app_context():
        save_list("naspa", "list.csv", b"Name,Rating\nAda Moss,1650")
        event_id, _ = event_changes.create_event(chosen, DIRECTOR, set_up)
        for number in range(1, 5):
            slips = [
                event_changes.slip_at_table(table, number, EnterResult(0, (400, 350 - table))) for table in range(1, 5)
            ]
            stored, _ = event_changes.change_event(
                event_id, [event_changes.draft_round(1), Publish(1, number), *slips], DIRECTOR
            )
        match = stored.event.divisions[0].rounds[0].matches[0]
        one, other = match.entrants
        rulings = [GivePenalty(one, 1, -50, "Late"), GiveWarning(other, 2, "Talking"), AddNote(match.id, "A tile fell")]
        event_changes.change_event(event_id, rulings, DIRECTOR)


def _club(app, api):
    for number, names in enumerate((["Ann", "Ben"], ["Ann", "Benn", "Cy"], ["Cy", "Dee"])):
        scored = [{"name": name, "score": 300 + 20 * seat} for seat, name in enumerate(names)]
        result = api.post("/api/results", {"request_id": str(number), "date": "2025-03-04", "players": scored})
    api.post(f"/api/results/{result.json['id']}/take-back")
    with app.app_context():
        club_members.add_members(["Ann", "Ben", "Fay", "Gus", "Hal"])
        ids = {listed.person.name: listed.person.id for listed in club_members.member_list()}
        club_members.merge_players(ids["Benn"], ids["Ben"])
        club_seasons.save_season(Season(name="Spring", first_day="2025-01-01", last_day="2025-06-30"))
        club_nights.open_night()
        club_nights.mark_attendance([ids[name] for name in ("Ann", "Ben", "Fay", "Gus", "Hal")])
        club_nights.seat_tables([[ids["Fay"], ids["Gus"]]])


def _moved_in(app, api):
    """An import, a result with every detail, a group, ratings with handicaps, and a game that began with one."""
    send_results(api, f"{HEADINGS}2024-03-05,Ann,412,Ivy,377\n2024-04-02,Ivy,390,Ben,301")
    details = {"handicap": 40, "bingos": 2, "best_word": "QUIXOTIC", "best_word_points": 131}
    send_result(api, ("Ivy", 420, details), ("Ben", 400), date="2025-03-18")
    with app.app_context():
        put_in_group([id_of("Ivy")], "Juniors")
        save_options(RatingOptions(CLUB_SYSTEMS["absp"], handicaps=True, first_day="2024-04-01"))
        give_rating("an opening rating", id_of("Ann"), 160, 40, "From the old book", opening=True)
        catch_up()
    api.new_game(*FIVE_TURNS, Finish(confirmed=True), seats=("Ann", "Ivy"), word_list="built-in school")


def _desk(app):
    """A saved recount of a club result, with both sheets and a photograph, and one that waits for an answer."""
    pages = Pages(app)
    with app.app_context():
        result = hand_in("2025-03-11", Fay=53, Gus=25)
    pages.open(f"/club/results/{result.id}").press("Recount from paper").press("Next")
    address = fill_in(pages, [14, 9, 23, 16, 16], totals=[14, 9, 37, 25, 53], second=SCORES)
    pages.press("Save the recount")
    with app.app_context():
        set_photo(address.rpartition("/")[2], PHOTOGRAPH)
    recount(pages, EITHER_ORDER_SCORES, EITHER_ORDER, names=("Gus", "Hal"))


def _taken_over(app):
    """An event from a TOU file, with a round from paper, a play-off, a forfeit, and the recount of a match."""
    with app.app_context():
        event_id, _ = import_event([("spring.tou", TOU)], DIRECTOR)
        [division] = events.get_event(event_id).event.divisions
        pair = division.rounds[0].matches[0].entrants
        typed = TypeRound(division.id, 2, (PaperPair(pair, scores=(380, 420)),))
        stored, _ = event_changes.change_event(event_id, [typed, AddPlayoff(pair)], DIRECTOR)
        _, second, playoff = (fixture.match for fixture in stored.event.fixtures())
        event_changes.change_event(event_id, Forfeit(playoff.id, pair[:1]), DIRECTOR)
        start_for_match(event_id, second.id)


def _rarities(app, api):
    """A former name, a rating that was set by hand, and the recount of a game that was scored by points."""
    by_points = api.new_game(Points(30), Points(12), Finish(confirmed=True), seats=("Jo", "Kit"))
    with app.app_context():
        start_for_game(by_points["id"])
        club_members.edit_player(id_of("Kit"), "Kitty", "member")
        give_rating("a later rating", id_of("Jo"), 120, None, "After a year away", opening=False)
        catch_up()


def replies(app):
    """What the public routes say of a filled installation, each with the key that asked."""
    api = Api(app)
    with app.app_context():
        paths = [f"/api/games/{game.id}{part}" for game in game_lists.summaries() for part in ("", "/clock")]
        keys = {link.key: link.game_id for link, _ in links.links_in_use() if link.role == "table" and link.game_id}
    for event in api.get("/api/events").json["events"]:
        paths += [f"/api/events/{event['id']}{part}" for part in ("", "/standings", "/report", "/log")]
    asked = [(api.key, path, None) for path in (*paths, "/api/ladder", "/api/ladder?to=2025-12-31")]
    asked += [(key, f"/api/games/{game_id}", None) for key, game_id in keys.items()]
    asked += [(api.key, "/api/judge", {"words": [word], "word_list": "Español"}) for word in ("niño", "llama", "pollo")]
    return [{"key": key, "path": path, "body": body, "reply": ask(app, key, path, body)} for key, path, body in asked]


def ask(app, key, path, body):
    reply = Api(app, key).post(path, body) if body else Api(app, key).get(path)
    assert reply.status_code == 200, (path, reply.text)
    return reply.json
