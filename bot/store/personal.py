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
_TIME = "strftime('%Y-%m-%dT%H:%M:%SZ', {}, 'unixepoch')"
_COPY = {
    "settings": "SELECT name, value FROM preferences WHERE scope = 'person' AND owner = :person",
    "verses": f"""SELECT r.id, {_TIME.format("q.created")} AS time, q.chat, e.job, e.lang, q.input, r.place,
                         r.lines, r.rhyme, e.engine, q.seed
                  FROM requests q JOIN results r ON r.request = q.id JOIN editions e ON e.id = q.edition
                  WHERE q.person = :person ORDER BY r.id""",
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
            "DELETE FROM requests WHERE person = :person",
            "DELETE FROM answers WHERE person = :person",
            "DELETE FROM preferences WHERE scope = 'person' AND owner = :person",
            "DELETE FROM audiences WHERE chat = :person",  # a private chat may carry its owner's id
        ):
            await session.rows(statement, person=person)


async def wipe_log(database: Database) -> bool:
    """Moves the write-ahead log into the file and empties it. A long read can prevent that."""
    with suppress(sqlite3.OperationalError):
        async with database.writer() as session:
            return not (await session.rows("PRAGMA wal_checkpoint(TRUNCATE)"))[0]["busy"]
    return False


async def expire(database: Database, retention_days: int) -> None:
    """In small transactions, so that votes pass between them."""
    for draft, days in ((True, _DRAFT_DAYS), (False, retention_days)):
        deleted = days > 0
        while deleted:
            async with database.transaction() as session:
                deleted = bool(
                    await session.rows(
                        """DELETE FROM requests WHERE id IN (SELECT id FROM requests WHERE supplier = 'person'
                           AND draft = :draft AND created < :before LIMIT :batch) RETURNING id""",
                        draft=draft,
                        before=now() - min(days, retention_days or days) * DAY,
                        batch=_BATCH,
                    )
                )
    async with database.transaction() as session:
        await session.rows("DELETE FROM events WHERE created < :before", before=now() - _EVENT_DAYS * DAY)
    await wipe_log(database)
