"""A person's data as a whole: their copy of it, and its erasure on request or with age."""

import json
import sqlite3
from contextlib import suppress
from pathlib import Path

from bot.store.database import DAY, Database, now
from bot.store.files import snapshot
from bot.store.votes import RANK

_DRAFT_DAYS = 7
_EVENT_DAYS = 2  # platforms redeliver for a day at most
_BATCH = 200
_QUICK_REBUILD_BYTES = 100_000_000
_BYTES_A_SECOND_OF_REST = 2_000_000  # so that one person erasing over and over cannot stall the rest
_WIPE_WITHIN = DAY - 3600  # checked hourly
_NOTE_ERASURE = "INSERT INTO unwiped VALUES (:now)"
_TIME = "strftime('%Y-%m-%dT%H:%M:%SZ', {}, 'unixepoch')"
_COPY = {
    "settings": "SELECT name, value FROM preferences WHERE scope = 'person' AND owner = :person",
    "verses": f"""SELECT r.id, {_TIME.format("q.created")} AS time, q.chat, e.job, e.lang, q.input, r.place,
                         r.lines, r.rhyme, e.engine, q.seed
                  FROM requests q JOIN results r ON r.request = q.id JOIN editions e ON e.id = q.edition
                  WHERE q.person = :person AND q.lender IS NULL ORDER BY r.id""",
    # By number only: what they voted on may be someone else's text.
    "votes": f"""SELECT result AS verse, value, {_TIME.format("created")} AS time
                 FROM votes WHERE person = :person""",
    "ratings": f"""SELECT item, question, answer, {_TIME.format("shown_at")} AS time
                   FROM answers JOIN items ON items.id = item WHERE person = :person""",
}


def copy_of(path: Path, person: str) -> bytes:
    with snapshot(path) as connection:
        data = {
            name: [dict(row) for row in connection.execute(query, {"person": person})]
            for name, query in _COPY.items()
        }
    for verse in data["verses"]:
        verse["lines"] = json.loads(verse["lines"])
    return json.dumps({"person": person, **data}, ensure_ascii=False, indent=1).encode()


async def forget(database: Database, person: str) -> None:
    async with database.transaction() as session:
        voted = await session.rows("DELETE FROM votes WHERE person = :person RETURNING result", person=person)
        await session.rows(
            f"UPDATE results SET {RANK} WHERE id IN (SELECT value FROM json_each(:voted))",
            voted=json.dumps([row["result"] for row in voted]),
        )
        for statement in (
            # A private chat may have its person's id, and outlast the verses that were made in it.
            """DELETE FROM audiences WHERE chat = :person OR chat IN (SELECT chat
               FROM requests q JOIN results ON request = q.id WHERE person = :person AND solo)""",
            "DELETE FROM requests WHERE person = :person OR lender = :person",
            "DELETE FROM answers WHERE person = :person",
            "DELETE FROM preferences WHERE scope = 'person' AND owner = :person",
            _NOTE_ERASURE,
        ):
            await session.rows(statement, person=person, now=now())


async def wipe(database: Database) -> bool:
    """Whether no trace of what was deleted is left, in the file or in its write-ahead log.

    Even with secure_delete, SQLite leaves copies of rows that it once moved between pages. Only a rebuild
    removes those, and that holds up writes: so a large file is rebuilt at most once a day.
    """
    with suppress(sqlite3.OperationalError):
        async with database.writer() as session:
            since = (await session.rows("SELECT min(since) FROM unwiped"))[0][0]
            if since is None:
                return True
            size, rested = database.path.stat().st_size, now() - database.rebuilt_at
            quick = size < _QUICK_REBUILD_BYTES and rested >= size // _BYTES_A_SECOND_OF_REST
            due = quick or now() - since > _WIPE_WITHIN
            if due:
                await database.rebuild()
            busy = (await session.rows("PRAGMA wal_checkpoint(TRUNCATE)"))[0]["busy"]
            if due and not busy:
                await session.rows("DELETE FROM unwiped")
                return True
    return False


async def expire(database: Database, retention_days: int, platform: str | None = None) -> None:
    """In small transactions, so that votes pass between them. With a platform, only its text."""
    for draft, days in ((True, min(_DRAFT_DAYS, retention_days or _DRAFT_DAYS)), (False, retention_days)):
        while days and await _expire_some(database, draft, now() - days * DAY, platform):
            pass
    async with database.transaction() as session:
        await session.rows("DELETE FROM events WHERE created < :before", before=now() - _EVENT_DAYS * DAY)
    await wipe(database)


async def _expire_some(database: Database, draft: bool, before: int, platform: str | None) -> bool:
    async with database.transaction() as session:
        deleted = await session.rows(
            """DELETE FROM requests WHERE id IN (SELECT id FROM requests WHERE supplier = 'person'
               AND draft = :draft AND created < :before AND platform = ifnull(:platform, platform)
               LIMIT :batch) RETURNING id""",
            platform=platform,
            draft=draft,
            before=before,
            batch=_BATCH,
        )
        if deleted:
            await session.rows(_NOTE_ERASURE, now=now())
    return bool(deleted)
