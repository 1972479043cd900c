"""An import is written and deleted in steps, and every reader sees all of it or none."""

import re
from contextlib import contextmanager

import pytest
from sqlalchemy import func, select

from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.core.errors import BusyError
from scorekeeper.store.club import members, nights
from scorekeeper.store.club.catching_up import catch_up
from scorekeeper.store.club.hiding import read_hidden
from scorekeeper.store.club.imports import clearing, saved, saving
from scorekeeper.store.club.imports.planning import ImportChoices
from scorekeeper.store.club.outdating import outdate_figures
from scorekeeper.store.club.ratings.options import RatingOptions, save_options
from scorekeeper.store.db.database import reading, today, writing
from scorekeeper.store.schema.club import club_result, player_game
from scorekeeper.store.schema.games import player
from tests.helpers.club import DIRECTOR, hand_in, id_of, listed
from tests.helpers.result_files import HEADINGS

pytestmark = pytest.mark.usefixtures("store")

ROWS = ["2024-03-05,Ann,612,Cy,377", "2024-03-12,Anne,390,Dot,301", "2024-04-02,Ben,405,Eve,399"]


@pytest.fixture(autouse=True)
def club(store, monkeypatch):
    monkeypatch.setattr(clearing, "RESULTS_AT_ONCE", 2)
    save_options(RatingOptions(CLUB_SYSTEMS["absp"]))
    members.add_members(["Ann", "Ben", "Eve"])
    hand_in("2024-03-05", Ann=400, Ben=300)
    nights.open_night()
    nights.mark_attendance(names=["Ann", "Ben"])


def import_file():
    data = (HEADINGS + "\n".join([*ROWS, f"{today()},Ann,420,Ben,410"])).encode()
    choices = ImportChoices(same_as={"Anne": "Ann"})
    return saving.import_results(data, "old.csv", choices, DIRECTOR, check=lambda _: None, on_progress=lambda _: None)


def all_that_is_shown(api):
    with writing() as connection:
        outdate_figures(connection)
    paths = [
        *("/", "/games", "/games.csv", "/games?player=Ann", "/api/ladder", "/api/results/imports", "/club/records"),
        *("/club/ratings?everyone", "/club/nights", "/club/nights/2024-03-05", "/club/tonight"),
        *("/club/players/list.csv", f"/club/players/{id_of('Ann')}"),
    ]
    replies = {path: api.get(path) for path in paths}
    assert {reply.status_code for reply in replies.values()} == {200}
    return {path: re.sub(r"(csrf|token|request_id)[^>]*", "", reply.text) for path, reply in replies.items()}


def row_counts():
    with reading() as connection:
        return [
            connection.scalar(select(func.count()).select_from(each)) for each in (club_result, player_game, player)
        ]


def after_each_write(monkeypatch, module, then):
    @contextmanager
    def watched():
        with writing() as connection:
            yield connection
        then()

    monkeypatch.setattr(module, "writing", watched)


def test_nothing_shows_until_the_last_write_and_nothing_once_it_is_taken_back(api, monkeypatch):
    before, rows_before, seen = all_that_is_shown(api), row_counts(), []
    for module in (saving, saved, clearing):
        after_each_write(monkeypatch, module, lambda: seen.append(all_that_is_shown(api)))
    import_id = import_file().import_id
    *partway, whole = seen
    assert partway == [before] * 3
    assert all(whole[path] != before[path] for path in before)

    seen.clear()
    assert saved.take_import_back(import_id) == (4, 2)
    clearing.clear_abandoned_import()
    assert len(seen) > 3
    assert all(shown == before for shown in seen)
    assert row_counts() == rows_before


class Killed(BaseException):
    """Nothing catches this, so nothing tidies up."""


@pytest.mark.parametrize("writes", [1, 2, 3])
def test_an_import_that_died_is_cleared_and_can_be_made_again(monkeypatch, writes):
    rows_before, left = row_counts(), iter(range(writes - 1, -1, -1))

    def die():
        if not next(left):
            raise Killed

    with monkeypatch.context() as patch:
        after_each_write(patch, saving, die)
        with pytest.raises(Killed):
            import_file()
    assert row_counts() != rows_before
    clearing.clear_abandoned_import()
    assert row_counts() == rows_before
    counts = import_file()
    assert (counts.added, sorted(counts.new_people)) == (4, ["Cy", "Dot"])


def test_an_import_that_is_under_way_is_not_cleared(monkeypatch):
    after_each_write(monkeypatch, saving, clearing.clear_abandoned_import)
    assert import_file().added == 4
    assert row_counts() == [5, 10, 6]


@pytest.mark.parametrize("writes", [1, 2, 3])
@pytest.mark.parametrize("change", ["the same result", "a new name", "a deleted member"])
def test_a_change_between_two_steps_has_the_file_read_again(monkeypatch, writes, change):
    count = iter(range(1, 100))

    def interfere():
        if next(count) != writes:
            return
        if change == "the same result":
            hand_in("2024-03-05", Ann=612, Cy=377)
        elif change == "a new name":
            members.add_members(["Dot"])
        elif writes < 3:
            members.delete_people([id_of("Eve")])
        else:
            with pytest.raises(BusyError):
                members.delete_people([id_of("Eve")])

    after_each_write(monkeypatch, saving, interfere)
    import_file()
    catch_up()
    assert row_counts() == [5, 10, 6]
    assert listed().keys() == {"Ann", "Ben", "Cy", "Dot", "Eve"}
    assert listed()["Dot"] == ("member" if change == "a new name" else "guest")
    with reading() as connection:
        assert read_hidden(connection) is None
