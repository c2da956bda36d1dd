"""The database as a file: creating, migrating, reading and copying it."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import SetupError, as_setup_error

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
_APPLICATION_ID = int.from_bytes(b"rhym")
_OWNER_ONLY = 0o600


def prepare(path: Path) -> None:
    """Creates the database or brings it up to date. One that is not ours to change is left untouched."""
    if sqlite3.sqlite_version_info < (3, 35):
        raise SetupError(f"The bot needs SQLite 3.35 or later; this Python has {sqlite3.sqlite_version}.")
    with as_setup_error(f"Cannot use the database {path}"):
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(_OWNER_ONLY)
        with _read_only(path) as connection:
            if _version(connection, path) == len(MIGRATIONS):
                return
        path.chmod(_OWNER_ONLY)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            # One transaction, and the version read inside it: two processes may start together.
            connection.execute("BEGIN IMMEDIATE")
            for migration in MIGRATIONS[_version(connection, path) :]:
                for statement in _statements(migration):
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
            connection.execute("COMMIT")


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """The database as it is now, for long reads. Writers do not wait for it."""
    with _read_only(path) as connection:
        connection.row_factory = sqlite3.Row
        connection.execute("BEGIN")
        yield connection


def back_up(path: Path, target: Path) -> Path:
    if not path.is_file():
        raise SetupError(f"There is no database at {path} yet.")
    if target.is_dir():
        target /= time.strftime("rhymebot-%Y%m%d-%H%M%S.sqlite3")
    if target.exists():
        raise SetupError(f"{target} already exists; choose another name.")
    with (
        as_setup_error(f"Cannot back up {path} to {target}"),
        tempfile.TemporaryDirectory(dir=target.parent) as scratch,
    ):
        partial = Path(scratch, target.name)
        partial.touch(_OWNER_ONLY)
        with _read_only(path) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
        partial.rename(target)
    return target


def check(path: Path) -> str:
    """A sentence on a healthy database. Changes nothing."""
    if not path.exists():
        nearest = next(folder for folder in path.absolute().parents if folder.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise SetupError(f"Cannot create {path}: {nearest} is not a writable folder.")
        return f"{path} will be created on first use"
    with as_setup_error(f"Cannot use the database {path}"), _read_only(path) as connection:
        version = _version(connection, path)
        if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise SetupError(f"The database {path} is damaged ({verdict}); restore a backup.")
    require_writable(path)
    return f"{path}, schema {version}"


def require_writable(path: Path) -> None:
    """SQLite opens a write-protected file without a word, and fails only at the first write."""
    if os.access(path, os.F_OK) and not os.access(path, os.W_OK):
        raise SetupError(f"The database {path} is not writable.")


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None))


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version, owner, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > len(MIGRATIONS):
        raise SetupError(f"The database {path} is from a newer version of rhymebot; upgrade to open it.")
    if tables and owner != _APPLICATION_ID:
        raise SetupError(f"{path} is another program's database; choose a different path.")
    return int(version)


def _statements(script: Path) -> Iterator[str]:
    """`executescript` would commit the open transaction first."""
    statement = ""
    for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
