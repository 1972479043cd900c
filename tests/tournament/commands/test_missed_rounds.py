from scorekeeper.tournament.commands.missed_rounds import CountMissedRounds, MissedRounds
from tests.tournament.desk import Desk


def test_only_a_published_round_without_a_game_is_counted_anew():
    desk = Desk(3, bye_spread=100)
    desk.paper("Ada 400 Ben 350", absences="Cy")

    def as_bye(name, number):
        return CountMissedRounds((MissedRounds(desk[name], (number,), "bye"),))

    assert [desk.refused(each).code for each in (as_bye("Ada", 1), as_bye("Cy", 2))] == ["has-played", "no-such-round"]
    desk.do(as_bye("Cy", 1))
    assert (desk.record("Cy"), desk.record("Ada")) == ((1, 0, 100), (1, 0, 50))
