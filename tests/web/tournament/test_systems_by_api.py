"""Plans, systems and keeping team-mates apart, as a program meets them."""

from tests.helpers.tournaments import Open

EIGHT = "Name,Rating,Team\n" + "".join(
    f"{name},{1900 - place},{'Red' if place < 5 else 'Blue'}\n"
    for place, name in enumerate(["Ada", "Ben", "Cy", "Dee", "Fay", "Gus", "Hal", "Ivy"])
)


def test_quads_for_two_rounds_make_no_event(api):
    plan = [{"system": "quads"}] * 2
    reply = api.post("/api/events", {"settings": {"name": "Open"}, "divisions": [{"name": "A", "plan": plan}]})
    assert (reply.status_code, reply.json["error"]["code"]) == (422, "bad-plan")
    assert api.get("/api/events").json["events"] == []


def test_an_event_is_played_by_every_kind_of_round_to_its_final(api):
    event = Open(api, EIGHT, unpaired=True)
    systems = [*["quads"] * 3, "australian", "chew", "koth", "knockout"]
    event.do("change-division", division=event.division, plan=[{"system": each, "repeats": None} for each in systems])
    for _ in systems:
        event.pair()
        event.finish()
    assert [each["system"] for each in event.now["divisions"][0]["rounds"]] == systems
    first, second, *_ = api.get(f"{event.url}/standings").json["divisions"][0]["players"]
    assert (first["reason"], second["reason"], first["decided_by"]) == ("Won the final", "Lost the final", "knockout")
    assert event.now["next_step"]["code"] == "finished"


def test_keeping_apart_can_be_lifted_and_the_draft_says_what_made_it_and_why_team_mates_meet(api):
    event = Open(api, EIGHT, unpaired=True, keep_apart=True)
    refused = event.post("pair", division=event.division, revision=event.now["revision"])
    assert (refused.json["error"]["code"], refused.json["error"]["field"]) == ("no-pairing", "keep_apart")
    [draft] = event.ok("pair", division=event.division, revision=event.now["revision"], keep_apart=False)["drafts"]
    assert (draft["system"], draft["words"]) == ("swiss", "Swiss, by rating. Players on equal wins meet.")
    message = "Ada and Fay are team-mates. This round lets them meet."
    assert draft["notes"] == [{"entrants": [event["Ada"], event["Fay"]], "message": message}]
    assert "drafts" not in api.link("viewer").get(event.url).json
