"""The commands `judge`, `words` and `sheet`."""

import pdfplumber
import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.game import Finish, Play
from tests.helpers.paths import ROOT

SAMPLES = ROOT / "tests/words/samples"
GCG = "#player1 Ann Ann\n#player2 Ben Ben\n>Ann: HORN 8F HORN +14 14\n>Ben: FAM H6 FA.M +9 9\n"


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output.strip()


def test_judge_gives_one_verdict_and_makes_no_data_folder(tmp_path):
    nowhere = tmp_path / "nowhere"
    assert run("judge", "horn", "QI", "--data", nowhere) == (0, "Acceptable, by built-in.")
    assert run("judge", "HORN", "HRON", "--data", nowhere) == (1, "Not acceptable, by built-in.")
    assert not nowhere.exists()


def test_judge_reads_a_file_folded_to_the_tiles(tmp_path):
    (tmp_path / "es.txt").write_text("chillón\nniño\n", "utf-8")
    verdicts = [
        run("judge", word, "--list", tmp_path / "es.txt", "--tiles", "spanish")[0] for word in ("CHILLON", "nino")
    ]
    assert verdicts == [0, 1]
    assert run("judge", "cats", "null", "--list", SAMPLES / "full.kwg")[0] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["CAT", "--list", "no-such-list"], "no file or word list"),
        (["CAT", "--list", SAMPLES / "refuse-hunspell.dic"], "refuse-hunspell.dic"),
        (["CAT", "--list", SAMPLES], "folder"),
        (["GATO", "--tiles", "spanish"], "Spanish"),
        ([""], "empty"),
    ],
)
def test_judge_exits_2_with_one_line_when_it_cannot_judge(data, tmp_path, arguments, cause):
    for folder in (data, tmp_path / "nowhere"):
        status, said = run("judge", *arguments, "--data", folder)
        assert (status, cause in said, said.count("\n")) == (2, True, 0)


def test_a_list_is_imported_changed_made_the_default_and_removed(data):
    def words(*arguments):
        return run("words", *arguments, "--data", data)

    assert "30 words" in words("import", SAMPLES / "titled.txt", "--dry-run")[1]
    assert words("list")[1].splitlines() == [
        "built-in: 256,456 words, English. The full edition, slurs and obscenities included.",
        "built-in school: 255,811 words, English. The built-in list without slurs or obscenities.",
    ]
    status, said = words("import", SAMPLES / "titled.txt", "--name", "Club", "--default")
    assert (status, "Skipped 1: A title (line 1:" in said, said.endswith("Saved as Club.")) == (0, True, True)
    assert words("change", "Club", "--add", "horn", "--ban", "cat")[0] == 0
    assert run("judge", "horn", "dog", "--data", data) == (0, "Acceptable, by Club.")
    assert run("judge", "cat", "--list", "club", "--data", data)[0] == 1
    assert words("remove", "Club")[0] == 0
    assert words("default", "Club") == (1, "There is no word list called 'Club'.")


def test_a_refused_list_names_its_file_and_imports_nothing(data):
    status, said = run("words", "import", SAMPLES / "refuse-loop.kwg", "--data", data)
    assert (status, said.startswith("refuse-loop.kwg: ")) == (1, True)
    assert run("words", "list", "--data", data)[1].count("\n") == 1  # Only the two built-in lists.


def test_a_doubtful_column_is_refused_until_it_is_chosen(data, tmp_path):
    table = tmp_path / "two.csv"
    table.write_text("boom,baum\nfiets,fahrrad\nhuis,haus\n")
    question = "Give --column one of: 1 (boom, fiets, huis), 2 (baum, fahrrad, haus)"
    for command, refused in ((["words", "import", table], 1), (["judge", "haus", "--list", table], 2)):
        status, said = run(*command, "--data", data)
        assert (status, said.endswith(question), said.count("\n")) == (refused, True, 0)
        assert run(*command, "--column", 2, "--data", data)[0] == 0
    assert [run("judge", word, "--list", "two", "--data", data)[0] for word in ("haus", "huis")] == [0, 1]
    assert run("judge", "haus", "--list", "two", "--column", 1, "--data", data)[0] == 2


def test_sheet_prints_gcg_and_game_files_into_one_pdf(api, tmp_path):
    game = api.new_game(Play("8F", "HRON"), Finish(confirmed=True))
    (tmp_path / "a.gcg").write_text(GCG)
    (tmp_path / "b.json").write_bytes(api.get(f"/api/games/{game['id']}/game.json").data)
    assert run("sheet", tmp_path / "a.gcg", tmp_path / "b.json", "-o", tmp_path / "out.pdf")[0] == 0
    with pdfplumber.open(tmp_path / "out.pdf") as pdf:
        first, second = (page.extract_text() for page in pdf.pages)
    assert "Ann 14, Ben 9" in first
    assert "HRON†" in second.replace(" †", "†")


@pytest.mark.parametrize(
    ("source", "output", "cause"),
    [
        ("none.gcg", "out.pdf", "cannot be opened"),
        ("a.gcg", "none/out.pdf", "cannot be written"),
        ("a.gcg", "a.gcg", "overwrite"),
    ],
)
def test_sheet_refuses_in_one_line(tmp_path, source, output, cause):
    (tmp_path / "a.gcg").write_text(GCG)
    status, said = run("sheet", tmp_path / source, "-o", tmp_path / output)
    assert (status, cause in said, said.count("\n")) == (1, True, 0)
    assert (tmp_path / "a.gcg").read_text() == GCG
