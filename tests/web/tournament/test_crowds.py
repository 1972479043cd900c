"""What a hall asks for is done once, and an event's slow work is done before the write that turns wait for."""

import gzip
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import template_rendered

from scorekeeper.core.once import forget_everything
from scorekeeper.sheets.layout.pen import Pen
from scorekeeper.store.access.links import Link
from scorekeeper.store.tournament import events
from scorekeeper.store.tournament.changes import change_event
from scorekeeper.store.tournament.sample import add_sample_event
from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.web.common.polling import QUEUED_AT
from tests.helpers.clients import Pages
from tests.helpers.storage import FINISH
from tests.helpers.tournaments import Open

DIRECTOR = Link(None, "", "director")


@pytest.fixture
def drawn(app):
    """The names of the templates that have been rendered."""
    names = []
    with template_rendered.connected_to(lambda _, template, **more: names.append(template.name), app):
        yield names


@pytest.mark.parametrize("page", ["watch", "follow/{ada}"])
def test_after_a_slip_a_page_is_built_once_for_every_viewer(api, drawn, page):
    event = Open(api)
    address = f"{event.page}/{page.format(ada=event['Ada'])}"
    viewers = [api.link("viewer") for _ in range(8)]
    before = viewers[0].get(address).text
    event.ok("results", table=1, scores=[412, 377])
    drawn.clear()
    with ThreadPoolExecutor(8) as pool:
        [after] = set(pool.map(lambda viewer: viewer.get(address).text, viewers))
    assert (len(drawn), "412" in before, "412" in after) == (1, False, True)


def test_polls_that_queued_together_share_a_page_and_a_later_one_sees_the_slip_between(api, drawn):
    event, viewer = Open(api), api.link("viewer")

    def poll(queued_at):
        environ = {QUEUED_AT: queued_at}
        return viewer.client.get(f"{event.page}/watch", headers=viewer.headers, environ_overrides=environ).text

    together = time.perf_counter()
    first = poll(together)
    event.ok("results", table=1, scores=[412, 377])
    drawn.clear()
    assert (poll(together), drawn) == (first, [])
    assert ("412" in first, "412" in poll(time.perf_counter())) == (False, True)


def test_a_shared_page_is_gzipped_only_for_those_who_can_read_that(api):
    address, viewer = f"{Open(api).page}/watch", api.link("viewer")
    plain, packed = (viewer.get(address, **{"Accept-Encoding": each}) for each in ("gzip;q=0", "gzip, br"))
    assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
    assert (gzip.decompress(packed.data), packed.content_length) == (plain.data, len(packed.data))
    assert "Accept-Encoding" in plain.vary


def test_nobody_is_given_a_reply_that_was_built_for_another_role_table_or_setting(app, api):
    event = Open(api)
    viewer = api.link("viewer")
    event.finish()
    event.draft()
    rounds = [len(each.get(event.url).json["divisions"][0]["rounds"]) for each in (api, viewer, api)]
    assert rounds == [2, 1, 2]

    usual, large, seated = (Pages(app, viewer.key) for _ in range(3))
    with large.client.session_transaction() as session:
        session["text_size"] = "largest"
    seated.open(f"/?key={Open(api).table().key}")
    seen = [each.open(f"{event.page}/watch").reply.text for each in (large, seated, usual)]
    assert [('data-text-size="largest"' in each, "Your match" in each) for each in seen] == [
        (True, False),
        (False, True),
        (False, False),
    ]


def test_an_event_is_not_parsed_again_for_a_slip_or_for_a_game_that_ends(api, monkeypatch):
    event = Open(api, rules="classic")
    table, game = event.game()
    monkeypatch.setattr(events, "event_from_json", lambda _: pytest.fail("The event was parsed again."))
    event.ok("results", table=2, scores=[412, 377])
    table.record(game, *FINISH)
    assert [bool(event.match(1)["recorded"]), bool(event.match(2)["slip"])] == [True, True]


def test_the_event_that_is_kept_equals_the_one_that_was_stored(store):
    event_id = add_sample_event(DIRECTOR)
    waiting = next(events.get_event(event_id).event.fixtures(lambda match: not match.result))
    kept, _ = change_event(event_id, EnterResult(waiting.match.id, (412, 377)), DIRECTOR)
    assert events.get_event(event_id) is kept
    forget_everything()
    assert events.get_event(event_id) == kept


def test_a_turn_is_stored_while_a_change_is_being_worked_out(api, store):
    event, game, statuses = Open(api), api.new_game(), []
    match_id = event.match(1)["id"]

    def slow_change(_):
        statuses.append(pool.submit(api.send, game, {"type": "pass"}).result(10).status_code)
        return EnterResult(match_id, (412, 377))

    with ThreadPoolExecutor(1) as pool:
        change_event(event.id, slow_change, DIRECTOR)
    assert (statuses, event.record("Ada")[0] + event.record("Cy")[0]) == ([201], 1)


@pytest.mark.parametrize("interruptions", [1, 3])
def test_a_change_that_others_overtake_is_worked_out_again_and_loses_none_of_theirs(api, store, interruptions):
    event = Open(api, "\n".join(f"Player {letter} 1500" for letter in "ABCDEFGH"))
    match_id, tables = event.match(4)["id"], list(range(1, interruptions + 1))

    def overtaken_change(_):
        if tables:
            pool.submit(event.ok, "results", table=tables.pop(), scores=[400, 350]).result(10)
        return EnterResult(match_id, (412, 377))

    with ThreadPoolExecutor(1) as pool:
        change_event(event.id, overtaken_change, DIRECTOR)
    assert [table for table in range(1, 5) if event.match(table)["slip"]] == [*range(1, interruptions + 1), 4]
    assert [line["revision"] for line in event.log] == list(range(event.now["revision"] + 1))


def test_a_sheet_and_a_turn_do_not_wait_for_a_printout_that_is_half_drawn(api, monkeypatch):
    event, game, viewer, statuses = Open(api), api.new_game(*FINISH), api.link("viewer"), []
    show_page = Pen.showPage

    def others_come_in_mid_page(pen):
        monkeypatch.setattr(Pen, "showPage", show_page)
        asked = [pool.submit(viewer.get, f"/api/games/{game['id']}/sheet.pdf") for _ in range(3)]
        asked.append(pool.submit(api.send, game, {"type": "undo"}))
        statuses.extend(each.result(30).status_code for each in asked)
        show_page(pen)

    monkeypatch.setattr(Pen, "showPage", others_come_in_mid_page)
    with ThreadPoolExecutor(4) as pool:
        assert api.get(f"{event.page}/print/round-pack.pdf").data.startswith(b"%PDF")
    assert statuses == [200, 200, 200, 201]


def test_a_viewer_who_asks_for_part_of_a_file_does_not_cut_it_short_for_the_others(api):
    address, viewer = f"{Open(api).url}/standings.csv", api.link("viewer")
    viewer.get(address, Range="bytes=0-9")
    assert viewer.get(address).data == api.get(address).data
