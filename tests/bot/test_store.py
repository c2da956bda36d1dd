import random
import sqlite3
from contextlib import closing

import pytest

from bot.errors import SetupError
from bot.messages import Origin
from bot.store import files, personal, verses, votes
from bot.store.database import Database
from bot.store.verses import Work
from engine.results import Answer, Rhyme, Verse


async def save(database, event, person, text):
    verse = Verse((text, text), Rhyme.IDENTICAL, ((), ()))
    work = Work("rhyme", text, "default", Answer("es", (verse,), 0, "default", "1", "1"), [verse], {})
    return await verses.save(database, Origin("test", str(event), person, "chat"), work)


@pytest.mark.parametrize(
    ("statement", "says"),
    [("PRAGMA user_version = 999", "newer version"), ("PRAGMA application_id = 1", "another")],
)
def test_a_database_that_is_not_ours_to_change_is_refused_untouched(database, sql, statement, says):
    files.prepare(database)
    sql(statement)
    before = database.read_bytes()
    with pytest.raises(SetupError, match=says):
        files.prepare(database)
    assert database.read_bytes() == before


def test_a_file_that_is_no_database_is_one_sentence(database):
    database.write_text("shopping list " * 20)
    with pytest.raises(SetupError, match="not a database"):
        files.prepare(database)


def test_a_later_migration_applies_whole_or_not_at_all(database, sql, tmp_path, monkeypatch):
    files.prepare(database)
    sql("INSERT INTO preferences VALUES ('person', 'p', 'style', 'playful')")
    later = tmp_path / "later.sql"
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, later])
    later.write_text("CREATE TABLE added (x);\nNONSENSE;\n")
    with pytest.raises(SetupError):
        files.prepare(database)
    later.write_text("CREATE TABLE added (x);\n")
    files.prepare(database)
    assert sql("SELECT value FROM preferences") == [("playful",)]
    assert sql("PRAGMA user_version") == [(len(files.MIGRATIONS),)]


async def test_a_backup_during_a_write_is_whole_and_private(bot, database, tmp_path):
    await save(bot.services.database, 1, "p", "kept")
    async with bot.services.database.transaction() as session:
        await session.rows("DELETE FROM requests")
        copy = files.back_up(database, tmp_path)
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("SELECT input FROM requests").fetchall() == [("kept",)]
    assert copy.stat().st_mode & 0o777 == 0o600


async def test_running_counts_match_the_votes_whatever_happens_to_them(bot, sql):
    database, chance = bot.services.database, random.Random(1)
    results = [await save(database, event, str(event % 4), "x") for event in range(8)]
    async with database.transaction() as session:
        for _ in range(300):
            await votes.cast(
                session, chance.choice(results), f"test:{chance.randrange(6)}", chance.randint(-1, 1)
            )
    await personal.forget(database, "test:1")
    assert sql("SELECT own, raters, up, n, up_up, up_n, n_n FROM moments WHERE axis = 'edition'") == sql(
        """SELECT own, count(*), sum(up), sum(n), sum(up * up), sum(up * n), sum(n * n) FROM
           (SELECT own, sum(value > 0) AS up, count(*) AS n FROM votes GROUP BY own, person) GROUP BY own"""
    )
    assert sql("SELECT sum(up), sum(down) FROM results") == sql(
        "SELECT sum(value > 0), sum(value < 0) FROM votes WHERE NOT own"
    )


async def test_forgetting_leaves_no_trace_in_a_well_used_file(bot, database):
    store, chance = bot.services.database, random.Random(2)
    people = [f"person{number:02}x" for number in range(12)]
    saved = []
    async with store.writer() as session:
        await session.rows("PRAGMA synchronous = OFF")
    for event in range(600):
        person = chance.choice(people)
        saved.append(await save(store, event, person, f"{person} " * chance.randint(1, 20)))
        async with store.transaction() as session:
            await votes.cast(
                session, chance.choice(saved), f"test:{chance.choice(people)}", chance.choice([1, -1])
            )
    for person in people:
        await personal.forget(store, f"test:{person}")
        assert await personal.wipe(store)
        assert not any(person.encode() in path.read_bytes() for path in database.parent.iterdir())


async def test_a_large_file_is_wiped_within_a_day(bot, sql, monkeypatch):
    monkeypatch.setattr(personal, "_QUICK_REBUILD_BYTES", 0)
    await personal.forget(bot.services.database, "test:1")
    assert not await personal.wipe(bot.services.database)
    sql("UPDATE unwiped SET since = since - 86400")
    await bot.tidy_up()
    assert not sql("SELECT 1 FROM unwiped")


async def test_erasing_over_and_over_does_not_rebuild_a_sizeable_file_each_time(bot, monkeypatch):
    monkeypatch.setattr(personal, "_BYTES_A_SECOND_OF_REST", 100)
    wiped = []
    for _ in range(2):
        await personal.forget(bot.services.database, "test:1")
        wiped.append(await personal.wipe(bot.services.database))
    assert wiped == [True, False]


async def test_a_write_protected_database_is_refused_at_start(database, monkeypatch):
    files.prepare(database)
    monkeypatch.setattr(files.os, "access", lambda _, mode: mode != files.os.W_OK)  # root can write anything
    with pytest.raises(SetupError, match="not writable"):
        async with Database.open(database):
            pass
