import json

import pytest

from tests.words.builders import THIRTY, reading, refusal, skips, words


@pytest.mark.parametrize(
    "value",
    [
        ["cat", " null "],
        {"cat": 1, "null": None},
        {"cat": ["a pet"], "null": ["no value"]},
        {"cat": ["a pet", "a jazz fan"], "null": "no value"},
        {"cat": {"score": 5}, "null": {"score": 4}},
        {"valid": ["cat", "null"]},
        {"name": "Club", "valid": ["cat", "null"], "year": 2026},
        {"authors": ["Ann"], "words": ["cat", "null"]},
        [{"Word": "cat"}, {"word": "null"}],
        {"data": [{"word": "cat"}, {"word": "null"}]},
    ],
    ids=json.dumps,
)
@pytest.mark.parametrize("indent", [None, 2])
def test_the_shapes_of_a_list(value, indent):
    assert words(json.dumps(value, indent=indent)) == "CAT NULL"


@pytest.mark.parametrize(
    "text", ['["cat", "dog",]', '[\r\n"cat",\r\n"dog",\r\n]\r\n', '{"words": [\n"cat",\n"dog", \n],\n"year": 2026,}']
)
def test_a_comma_may_follow_the_last_item(text):
    assert words(text) == "CAT DOG"


def test_a_comma_before_a_bracket_in_a_definition_is_kept():
    assert dict(reading('{"cat": "a pet [n, ]",\n}')) == {"CAT": "a pet [n, ]"}


def test_a_dictionary_with_an_entry_for_words_is_not_a_wrapper():
    assert words(json.dumps({"WORDS": ["speech"]} | dict.fromkeys(THIRTY, "a word"))).split() == ["WORDS", *THIRTY]


def test_definitions_are_made_fit_to_store():
    text = r'{"caf\u00e9": ["a bar", "a diner"], "cat": {"definition": "a\npet\u0000"}, "dog": true}'
    assert dict(reading(text)) == {"CAFE": "a bar; a diner", "CAT": "a pet", "DOG": None}


def test_what_is_not_a_word_is_reported_with_its_line():
    assert skips('{"name": "Club",\n"words": [\n"cat",\ntrue,\n"dog", "emu",\n"mp3"]}') == {
        "A key beside the array of words": [(1, "name")],
        "A JSON value that is not a string": [(4, "True")],
        "Has a digit": [(6, "mp3")],
    }


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ('["cat",\n"dog"', "broken", 2),
        ('["cat",\n"do', "broken", 2),
        ('["cat"\n"dog"]', "broken", 2),
        ("['cat', 'dog']", "broken", 1),
        ('{"cat" 1}', "broken", 1),
        ('["cat"]\n["dog"]', "broken", 2),
        ("[" * 50_000, "broken", 1),
        ("[" * 60_000, "nested too deeply", 1),
        ('["cat",\n"dog",,\n]', "broken", 3),
        ('["' + "a" * 999_999 + '"]', "too large", 1),
        ('{"nouns": ["cat"], "verbs": ["go"]}', "several arrays", None),
        (json.dumps({"nouns": THIRTY * 40, "verbs": ["go"]}), "several arrays", 1),
        ('{"english": {"words": ["cat"]}}', "nested under english", None),
        ('// mine\n["cat", "dog", "emu"]', "other text before it", None),
        ('const words = [\n"cat",\n"dog"];', "other text before it", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_json_that_cannot_be_read_is_refused_with_the_cause(text, cause, line):
    error = refusal(text)
    assert cause in error.cause
    assert error.line == line


def test_half_of_a_surrogate_pair_is_never_stored():
    assert dict(reading(r'{"cat": "a pet\ud800"}'))["CAT"].isprintable()
