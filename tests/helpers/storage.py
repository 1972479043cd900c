"""Looking at stored data from outside, harming it, and making backups to order."""

import gzip
import io
import json
import shutil
import time

from click.testing import CliRunner
from sqlalchemy import select

from scorekeeper.cli import main
from scorekeeper.store.backups.making import write_backup
from scorekeeper.store.db import migrating
from scorekeeper.store.db.database import metadata, new_id, reading, writing
from scorekeeper.store.db.folder import DATABASE_FILE

DATABASES = ["sqlite", "postgresql"]
FINISH = [{"type": "points", "points": 30}, {"type": "resign", "seat": 1}]
ADJUST = {"type": "adjust", "seat": 0, "points": 1}


def run(home, *arguments):
    """A command, in this process. It may refuse, but not crash."""
    variables = {"SCOREKEEPER_DATABASE_URL": home.url, "SCOREKEEPER_DATA": str(home.folder)}
    return CliRunner().invoke(main, list(map(str, arguments)), env=variables, catch_exceptions=False)


def refusal(result):
    """The one line of a command that refused."""
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1), result.output
    return result.stderr


def sql(app, statement):
    with app.app_context(), writing() as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def with_few_words(app):
    """Most of a backup's time goes on the built-in list."""
    sql(app, "DELETE FROM word WHERE spelling > 'AB'")
    return app


def as_another_installation(app):
    """Every test's data is a copy of one first start, and so begins as the same installation."""
    sql(app, f"UPDATE setting SET value = '{new_id()}' WHERE name = 'installation'")
    return app


def every_row(app):
    with app.app_context(), reading() as connection:
        return {name: sorted(map(repr, connection.execute(select(table)))) for name, table in metadata.tables.items()}


def backup_of(app):
    with app.app_context():
        write_backup(file := io.BytesIO())
    return file.getvalue()


def lines_of(backup):
    return [json.loads(line) for line in gzip.decompress(backup).splitlines()]


def backup_from(lines):
    """A backup with these lines before its last."""
    return gzip.compress("".join(json.dumps(each) + "\n" for each in lines).encode() + b'{"end":%d}\n' % len(lines), 1)


def database_bytes(folder):
    return {path.name: path.read_bytes() for path in folder.glob(f"{DATABASE_FILE}*") if "-shm" not in path.name}


def damage_table(folder, page):
    """Overwrite one page of an SQLite file, counting from 1."""
    with (folder / DATABASE_FILE).open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xa5" * 4096)


def later_release(folder, *statements):
    """A copy of the migrations with one more, which runs these statements."""
    copy = shutil.copytree(migrating.MIGRATIONS, folder / "migrations", ignore=shutil.ignore_patterns("__pycache__"))
    latest = migrating.schema_versions()[-1]
    head = f"from alembic import op\nrevision = '9000'\ndown_revision = {latest!r}\ndef upgrade():\n"
    (copy / "versions" / "9000_later.py").write_text(head + "".join(f"    op.execute({s!r})\n" for s in statements))
    return copy


def eventually(condition):
    """What `condition` gives, once that is true."""
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found
