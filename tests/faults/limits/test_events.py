"""The limits of an event and of its files."""

import io
import zipfile

from tests.helpers.uploads import upload


def test_rosters_and_result_files_past_their_limits(server):
    assert "MB" in upload(server, "/club/players/import", "file", b"Ann\n" * 1_300_000, "members.csv")
    assert "MB" in upload(server, "/api/events/import", "files", b"Ann 1; 2\n" * 600_000, "a.t")
    assert "2,000" in upload(
        server, "/api/events/import", "files", b"".join(b"P%dx 0 ;\n" % n for n in range(2001)), "a.t"
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/workbook.xml", b" " * 300_000_000)
    assert "20 MB" in upload(server, "/club/players/import", "file", packed.getvalue(), "members.xlsx")
