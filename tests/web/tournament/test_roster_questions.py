"""A list of players with a doubtful column: the Players page asks about it, and the API refuses it."""

import io

import pytest

from tests.helpers.tournaments import Open

MEMBER_NUMBERS = "Ada Moss,0078\nBen Vale,0098\nCy North,0071\nDi Shaw,0203\n"
TWO_RATINGS = "Name,Rating,Rating\nFay Lee,1400,1450\nGil Roy,1300,1350\n"
CLEAR_LISTS = [
    "Last Name,First Name,Rating,Member #\nMoss,Ada,1650,AA1041\nVale,Ben,1502,AA2210\n",
    '"Name","Rating",\n"Ada Moss",1650,"ada@example.org"\n"Ben Vale",1502,"ben@example.org"\n',
]


@pytest.fixture
def event(api):
    return Open(api, "Zed", unpaired=True)


@pytest.fixture
def roster(event, pages):
    return pages.open(f"{event.page}/players")


def added(event):
    return {each["name"]: each["rating"] for each in event.now["divisions"][0]["entrants"][1:]}


def upload(text):
    return io.BytesIO(text.encode()), "list.csv"


def answers(roster, field):
    """The value of each choice, by its label."""
    return {each.parent.text: each["value"] for each in roster.html.select(f"[type=radio][name={field}]")}


@pytest.mark.parametrize("text", CLEAR_LISTS)
def test_a_clear_list_draws_no_question(event, roster, text):
    roster.press("Add the players", file=upload(text))
    assert added(event) == {"Ada Moss": 1650, "Ben Vale": 1502}


def test_a_pasted_list_is_kept_while_its_question_is_asked(event, roster):
    for typed in ({"text": MEMBER_NUMBERS}, {}):
        roster.press("Add the players", **typed)
        assert (roster.status, "Does this line have one?" in roster.text, added(event)) == (422, True, {})
    roster.press("Add the players", text_answer=answers(roster, "text_answer")["The list has no ratings"])
    assert added(event) == {"Ada Moss": 0, "Ben Vale": 0, "Cy North": 0, "Di Shaw": 0}


def test_a_file_need_not_be_chosen_again_to_answer(event, roster):
    roster.press("Add the players", file=upload(MEMBER_NUMBERS))
    assert "list.csv, line 1" in roster.text
    answer = answers(roster, "file_answer")["0078 is the rating"]
    roster.press("Add the players", file_answer=answer, file_text=MEMBER_NUMBERS.replace("\n", "\r\n"))
    assert added(event) == {"Ada Moss": 78, "Ben Vale": 98, "Cy North": 71, "Di Shaw": 203}


def test_an_answer_is_not_taken_for_another_list(event, roster):
    roster.press("Add the players", text=MEMBER_NUMBERS)
    answer = answers(roster, "text_answer")["0078 is the rating"]
    roster.press("Add the players", text="Fay Lee,0012\nGil Roy,0034", text_answer=answer)
    assert ("0012 is the rating" in answers(roster, "text_answer"), added(event)) == (True, {})


def test_a_pasted_list_and_a_file_are_answered_one_at_a_time(event, roster):
    roster.press("Add the players", text=MEMBER_NUMBERS, file=upload(TWO_RATINGS))
    roster.press("Add the players", text_answer=answers(roster, "text_answer")["The list has no ratings"])
    assert (answers(roster, "text_answer"), added(event)) == ({}, {})
    *_, second_column = answers(roster, "file_answer").values()
    roster.press("Add the players", file_answer=second_column)
    assert (added(event)["Ada Moss"], added(event)["Fay Lee"]) == (0, 1450)


def test_a_clear_file_beside_a_doubtful_list_is_asked_for_again(roster):
    roster.press("Add the players", text=MEMBER_NUMBERS, file=upload("Fay Lee 1400"))
    assert "Choose the file again" in roster.text


@pytest.mark.parametrize("field", ["text", "file"])
def test_the_api_refuses_a_doubtful_list(api, event, field):
    sent = {"request_id": "1", field: upload(MEMBER_NUMBERS) if field == "file" else MEMBER_NUMBERS}
    reply = api.client.post(f"{event.url}/roster", data=sent, headers=api.headers)
    error = reply.json["error"]
    assert (reply.status_code, error["code"], error["field"], added(event)) == (400, "malformed", field, {})
    assert "line 1: It is not clear what '0078' is." in error["message"]
    assert "Players page" in error["message"]
