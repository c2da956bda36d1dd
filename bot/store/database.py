"""The running bot's connections: one that writes, and one that reads without waiting for it."""

import asyncio
import hashlib
import json
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self

import aiosqlite

from bot.ratings.intervals import merit
from bot.store.files import prepare, require_writable

DAY = 86400
_LOCK_WAIT = 2.0
_TURN_WAIT = 4.0


class Session:
    """Statements with named values, each in a single trip to the connection's thread."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection

    async def rows(self, sql: str, /, **values: object) -> list[sqlite3.Row]:
        return list(await self.connection.execute_fetchall(sql, values))

    async def row(self, sql: str, /, **values: object) -> sqlite3.Row | None:
        return next(iter(await self.rows(sql, **values)), None)

    async def insert(self, table: str, /, **values: object) -> int:
        names, places = ", ".join(values), ", ".join(f":{name}" for name in values)
        inserted = await self.rows(f"INSERT INTO {table} ({names}) VALUES ({places}) RETURNING id", **values)
        return int(inserted[0]["id"])


class Database(Session):
    """Its own `rows` and `row` only read; changes go through `transaction`."""

    def __init__(self, path: Path, reader: aiosqlite.Connection, writer: aiosqlite.Connection) -> None:
        super().__init__(reader)
        self.path = path
        self._writer = Session(writer)
        self.rebuilt_at = 0
        self._turn = asyncio.Lock()
        self.backlog = 0  # writes that wait for their turn
        self._rebuilds = 0  # odd during one

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator[Self]:
        require_writable(path)
        await asyncio.to_thread(prepare, path)
        async with (
            aiosqlite.connect(path, isolation_level=None, timeout=_LOCK_WAIT) as writer,
            aiosqlite.connect(path, isolation_level=None, timeout=_LOCK_WAIT) as reader,
        ):
            writer.row_factory = reader.row_factory = sqlite3.Row
            await writer.create_function("merit", 2, merit, deterministic=True)
            await writer.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = FULL;"
            )
            await reader.executescript("PRAGMA query_only = ON;")
            yield cls(path, reader, writer)

    @asynccontextmanager
    async def writer(self) -> AsyncIterator[Session]:
        """The writing connection, outside any transaction."""
        while True:
            rebuilds = self._rebuilds
            self.backlog += 1
            try:
                async with asyncio.timeout(_TURN_WAIT):  # before Python 3.12, wait_for can swallow a cancel
                    await self._turn.acquire()
                break
            except TimeoutError:  # a rebuild is worth waiting out; another program's lock is not
                if rebuilds == self._rebuilds and rebuilds % 2 == 0:
                    raise sqlite3.OperationalError("database is locked") from None
            finally:
                self.backlog -= 1
        try:
            yield self._writer
        finally:
            self._turn.release()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self.writer() as session:
            try:
                await session.rows("BEGIN IMMEDIATE")
                yield session
                await session.connection.commit()
            except BaseException:
                await session.connection.rollback()
                raise

    async def rebuild(self) -> None:
        """Call it while holding `writer`."""
        self._rebuilds += 1
        try:
            await self._writer.rows("VACUUM")
        finally:
            self._rebuilds += 1
            self.rebuilt_at = now()


def now() -> int:
    return int(time.time())


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=float)


def digest(*parts: object) -> bytes:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=16).digest()
