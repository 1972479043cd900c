"""How the lines of a GCG file may be written, and those that are refused."""

import pytest

from scorekeeper.core.errors import FileError
from scorekeeper.formats.games import MAX_GAME_FILE, read_game
from scorekeeper.game import Exchange, Pass
from tests.formats.gcg.samples import FARM, HORN, PASTE, PLAYERS, faults, gcg, read


@pytest.mark.parametrize(
    "line",
    [
        ">Ben: FAM H6 FA.M +9 9",
        ">Ben: XYZ H6 FA.M +9 9",
        ">Ben: UNKNOWN H6 FA.M +9 9",
        ">Ben: AAEFMMOTTT H6 FA.M +9 9",
        ">Ben: AÉ_7[ H6 FA.M +9 9",
        ">Ben: " + "A" * 500 + " H6 FA.M +9 9",
        ">Ben: H6 FA.M +9 9",
        ">Ben: AEFMMOT H6 FARM +9 9",
        ">Ben: AEFMMOT H6 FArM +9 9",
        ">Ben: AEFMMOT H6 FA(R)M +9 9",
        ">Ben: AEFMMOT h6 FA.M +9 9",
        ">Ben: AEFMMOT H6 FA.M +9 9  WO, OR",
        ">Ben: AEFMMOT H6 FA.M +9  WO, OR",
        ">Ben: AEFMMOT H6 FA.M +9",
        ">Ben: AEFMMOT H6 FA.M 9 9",
        "  >ben:AEFMMOT \t H6\u00a0  FA.M      +9   9  ",
    ],
)
def test_a_play_reads_the_same_however_it_is_written(line):
    imported = read(HORN, line, PASTE)
    assert (imported.scores, imported.plays, imported.misscored, faults(imported)) == ((39, 9), 3, (), [])


@pytest.mark.parametrize(
    ("written", "kept"), [("AHNOPRT", "AHNOPRT"), ("ho?", "HO?"), ("UNKNOWN", None), ("AHNOPRTT", None), ("HÖRN", None)]
)
def test_a_rack_is_kept_only_if_someone_could_hold_it(written, kept):
    assert read(f">Ann: {written} 8F HORN +14 14").record.game.actions[0].rack == kept


@pytest.mark.parametrize("through", [".", "r", "R"])
def test_a_blank_that_is_played_through_stays_a_blank(through):
    imported = read(">Ann: ?HNO 8F HOrN +12 12", f">Ben: AFM H6 FA{through}M +8 8")
    assert (imported.scores, imported.misscored) == ((12, 8), ())


def test_letters_spelled_through_take_no_premium_and_no_part_in_a_bingo():
    assert read(HORN, ">Ben: EST 8F HORNETS +11 11").scores == (14, 11)


def test_a_play_of_two_blanks_is_worth_nothing():
    imported = read(">Ann: ?? 8H at +0 0")
    assert (imported.scores, imported.plays, imported.misscored) == ((0, 0), 1, ())


@pytest.mark.parametrize(
    ("written", "action"),
    [
        ("IISSVVW -VVW +0 0", Exchange(3, "VVW", "IISSVVW")),
        ("IISSVVW -5 +0 0", Exchange(5, None, "IISSVVW")),
        ("IISSVVW -5", Exchange(5, None, "IISSVVW")),
        ("IQ -IQ", Exchange(2, "IQ", "IQ")),
        ("-3 +0 0", Exchange(3)),
        ("UNKNOWN -UNKNOWN +0 0", Exchange(7)),
        ("Q -  +0 0", Pass("Q")),
        ("Q -", Pass("Q")),
        ("- +0", Pass()),
        ("Q -0 +0 0", Pass("Q")),
    ],
)
def test_passes_and_exchanges(written, action):
    imported = read(HORN, f">Ben: {written}")
    assert (imported.record.game.actions[1], imported.scores, faults(imported)) == (action, (14, 0), [])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("last", [True, False])
def test_line_ends(end, last):
    text = end.join([*PLAYERS.splitlines(), HORN, ">Ben: AFM H6 FA.M +99 99"]) + end * last
    assert [play.line for play in read_game(text.encode()).misscored] == [4]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("pragma", ["", "#character-encoding UTF-8\n"])
def test_encodings(encoding, pragma):
    text = f"{pragma}#player1 Zoë Zoë Müller\n#player2 André\n>Zoë: HORN 8F HORN +14 14\n"
    imported = read_game(text.encode(encoding))
    assert (imported.names, imported.scores) == (("Zoë Müller", "André"), (14, 0))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_its_mark_is_refused_rather_than_misread(encoding):
    with pytest.raises(FileError):
        read_game("#player1 Zoë\n#player2 André\n>Zoë: HORN 8F HORN +14 14\n".encode(encoding))


@pytest.mark.parametrize("encoding", ["ISO-8859-2", "windows-1250"])
def test_a_declared_code_page_is_used(encoding):
    text = f"#character-encoding {encoding}\n{PLAYERS}>Ann: ĆĘIKPST 8G STĘPIĆ +46 46\n"
    assert read_game(text.encode(encoding)).scores == (46, 0)


def test_a_note_runs_on_until_the_next_marked_line():
    note = "#note One\r>Ben: Z 9F ZA +99 99\x85two\u2028three\x0cfour", "", "Ben: 8H QUIZ +44", "  >Ben: Z 9F ZA +9 9"
    imported = read(HORN, *note, ">Ben: AFM H6 FA.M +8 8", tiles="english")
    assert (imported.scores, imported.misscored[0].line, faults(imported)) == ((14, 9), 8, [])


def test_other_pragmas_change_nothing():
    imported = read("#incomplete", "#id club 7", "#style big", "#title Spring final", HORN, "#rack1 AEILRST", "#")
    assert (imported.scores, imported.record.details.event, faults(imported)) == ((14, 0), "Spring final", [])


@pytest.mark.parametrize("name", ["Zoë Day", "Émile Roy", "Michał Lis"])
def test_a_name_that_a_stray_byte_has_garbled_draws_a_warning(name):
    clean = f"#player1 Ann {name}\n#player2 Ben Ben\n{HORN}\n#note caf".encode()
    assert (read_game(clean).names[0], faults(read_game(clean))) == (name, [])
    mixed = read_game(clean + b"\xe9")
    assert mixed.scores == (14, 0)
    assert faults(mixed) == ["Line 1: This name is garbled, since the file mixes encodings. Check it after the import."]


def test_stray_lines_are_skipped_with_one_warning():
    assert faults(read("Round 3", HORN, "", "The end")) == [
        "Line 3: This line starts with neither # nor >, and was skipped, with 1 more line like it."
    ]


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ("Ann " + "n" * 5000, "Ben Ben", ("n" * 100, "Ben")),
        ("Ann A\x1b[2Jn\x00n\u2028Lee", "Ben", ("A[2Jnn Lee", "Ben")),
        ("Ann Player", "Ben Player", ("Ann", "Ben")),
        ("Ann Zoë <b>Łuk", "Ben Борис & Co", ("Zoë <b>Łuk", "Борис & Co")),
    ],
)
def test_any_name_becomes_one_that_a_seat_can_have(first, second, names):
    imported = read_game(f"#player1 {first}\n#player2 {second}\n{HORN}\n".encode())
    assert imported.names == names == tuple(seat.name for seat in imported.record.game.setup.seats)


def test_nicknames_may_hold_a_colon_or_differ_only_in_case():
    text = "#player1 a:b One\n#player2 A:B Two\n>A:B: HORN 8F HORN +14 14\n"
    assert read_game(text.encode()).scores == (0, 14)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (">Ann: AEIPSTU 10Z PASTE +25 39", "no square Z10"),
        (">Ann: AEIPSTU @-64 PASTE +25 39", "Cannot read the square '@-64'"),
        (">Ann: AEIPSTU 2B PASTE +25 39", "touches no tile"),
        (">Ann: AEIPSTU 10F PA.TE +25 39", "H10 is empty"),
        (">Ann: AEIPSTU 10D PASTRIES +25 39", "lays 8 tiles"),
        (">Ann: AEIPSTU 8F .... +7 21", "already on the board"),
        (">Ann: AEIPSTU G7 PIT +9 23", "G8 already holds O"),
        (">Ann: AEIPSTU 8F ....BLENDES +30 44", "runs off the board"),
        (">Ann: AEIPSTU 10F PA5TE +25 39", "no '5' in the English tiles"),
        (">Ann: AEIPSTU 10F PA*STE +25 39", "without Power Tiles"),
        (">Ann: AEIPSTU 10F PA[STE +25 39", "Cannot read 'PA[STE'"),
        (">Ann: AEIPSTU 10F PASTE +lots 39", "'+lots' is not a whole number"),
        (">Ann: AEIPSTU 10F PASTE +2.5 39", "'+2.5' is not a whole number"),
        (">Ann: AEIPSTU 10F PASTE +" + "9" * 5000, "is not a whole number"),
        (">Ann: AEIPSTU (challenge) +10001", "from -10,000 to 10,000"),
        (">Ann: AEIPSTU 10F PASTE", "not a whole event"),
        (">Ann: AEIPSTU 10F", "not a whole event"),
        (">Ann: (QZ)", "not a whole event"),
        (">Ann", "a nickname and a colon"),
        ("Ann: AEIPSTU 10F PASTE +25 39", "does not start with >"),
        (">Cleo: AEIPSTU 10F PASTE +25 25", "nickname 'Cleo'"),
        (">Ann: AHNOPRT -- -14 0", "no play of Ann Example's"),
        ("#player1 Ann Ann Example", "holds one game"),
        ("#player3 Cy Cy", "third player"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(line, cause):
    with pytest.raises(FileError) as refusal:
        read(HORN, FARM, line)
    assert (refusal.value.line, cause in refusal.value.cause) == (5, True), refusal.value.cause


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (b"", None, "empty"),
        (b"\xef\xbb\xbf \r\n", None, "empty"),
        (b"%PDF-1.7\n\x00\x01\x02", None, "not a game"),
        (b"#player1 Ann Ann\n", None, "#player2"),
        (b"#player1\n", 1, "needs a nickname"),
        (b"#player1 Ann Ann Example\n#player2 Ann Ann Sample\n", 2, "Both players"),
        (HORN.encode(), 1, "No #player1 or #player2 line"),
        (gcg(">Ann: AHNOPRT 3C HORN +14 14"), 3, "centre"),
        (gcg(">Ann: AHNOPRT 11H HORN +14 14"), 3, "centre square, H8"),
        (gcg(">Ann: A 8H A +2 2"), 3, "two tiles"),
        (gcg(">Ann: AHNOPRT -- -14 -14"), 3, "no play"),
        (gcg(HORN, ">Ann: A -- -14 0", ">Ann: A -- -14 -14"), 5, "no play"),
        (gcg("#description Scorekeeper options: rack_size=1"), 3, "rack_size"),
        (gcg("#tile-set english", "#description Scorekeeper options: rack_size=60"), None, "cannot fill"),
        (gcg(*[">Ann: A - +0 0", ">Ben: A - +0 0"] * 1001), 2003, "at most 2,000"),
        (gcg(*["#note"] * 50_000), None, "more than 50,000 lines"),
        (b" " * (MAX_GAME_FILE + 1), None, "larger than 8 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_hold_no_game(data, line, cause):
    with pytest.raises(FileError) as refusal:
        read_game(data)
    assert (refusal.value.line, cause in refusal.value.cause) == (line, True), refusal.value.cause


@pytest.mark.parametrize(
    ("first", "second", "nicknames", "names"),
    [
        ("Ann Lee Ann Lee", "Ben Orr Ben Orr", ("Ann Lee", "Ben Orr"), ("Ann Lee", "Ben Orr")),
        ("Ann Lee Ann Lee", "Ann Orr Ann Orr", ("Ann Lee", "ann orr"), ("Ann Lee", "Ann Orr")),
        ("Ann Lee", "Ben de la Rue", ("Ann Lee", "Ben de la Rue"), ("Ann Lee", "Ben de la Rue")),
        ("Ann L Ann Lee", "Ann Ann Orr", ("Ann L", "Ann"), ("Ann Lee", "Ann Orr")),
    ],
)
def test_a_nickname_may_have_spaces(first, second, nicknames, names):
    players = f"#player1 {first}\n#player2 {second}\n"
    turns = f">{nicknames[0]}: AHNOPRT 8F HORN +14 14\n>{nicknames[1]}: AEFMMOT H6 FA.M +9 9\n"
    imported = read_game((players + turns).encode())
    assert (imported.names, imported.scores) == (names, (14, 9))


def test_a_spaced_nickname_is_found_for_a_player_who_has_not_moved():
    text = "#player1 Ann Lee Ann Lee\n#player2 Ann Orr Ann Orr\n>Ann Lee: AHNOPRT 8F HORN +14 14\n"
    assert read_game(text.encode()).names == ("Ann Lee", "Ann Orr")
