"""Floods, overload and a failing database, on both platforms."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from bot import core
from bot.store import database as database_module
from tests.adapters.helpers import engine_held
from tests.loopback.base import until


async def test_a_flooder_is_limited_and_leaves_the_chat_its_share(fake, start, sql):
    async with start(fake, limits={"person_per_minute": 4, "chat_per_minute": 6}):
        flood = [await fake.send("/rhyme amor") for _ in range(20)]
        assert "🔁" in (await fake.say("/rhyme luna", user=2)).message.buttons
        assert "This chat is going too fast" in (await fake.say("/rhyme luna", user=3)).text
        assert "🔁" in (await fake.say("/rhyme luna", user=3, chat=2)).message.buttons
    warnings = sum("too fast" in exchange.text for exchange in flood)
    assert warnings == (18 if fake.name == "discord" else 1)
    assert sql("SELECT count(*) FROM requests WHERE input = 'amor'") == [(2,)]


async def test_people_take_turns_and_overload_is_told_busy(fake, start, sql):
    async with start(fake, limits={"couplet_queue": 5}) as bot:
        async with engine_held(bot, "rhyme"):
            flood = [await fake.send("/rhyme amor") for _ in range(5)]
            await until(lambda: sum("busy" in exchange.text for exchange in flood) == 2)
            other = await fake.send("/rhyme luna", user=2, chat=2)
            await until(lambda: other.thinking)
            late = await fake.send("/rhyme gato", user=3, chat=3)
            await until(lambda: "busy" in late.text)
        await asyncio.gather(*map(fake.outcome, [*flood, other]))
    assert sql("SELECT input FROM requests ORDER BY id") == [("amor",), ("luna",), ("amor",), ("amor",)]


async def test_a_backlog_of_writes_is_told_busy_and_loses_nothing(fake, start, sql, monkeypatch):
    monkeypatch.setattr(core, "MOST_BACKLOG", 2)
    async with start(fake) as bot:
        database = bot.services.database
        await fake.say("/help")  # by its answer, the writes of start-up are done
        await until(lambda: sql("SELECT count(*) FROM events") == [(1,)])
        async with database.writer():
            waiting = [await fake.send("/rhyme amor", user=person, chat=person) for person in (1, 2)]
            await until(lambda: database.backlog >= 2)
            late = await fake.send("/rhyme luna", user=3, chat=3)
            await until(lambda: "busy" in late.text)
        await asyncio.gather(*map(fake.outcome, waiting))
    assert sql("SELECT input FROM requests") == [("amor",), ("amor",)]


async def test_rewrites_do_not_hold_up_couplets(chat):
    async with engine_held(chat.bot, "rewrite"):
        assert "🔁" in (await chat.say("/rhyme amor")).message.buttons


async def test_a_locked_database_gets_a_truthful_reply(fake, start, database, sql, monkeypatch):
    monkeypatch.setattr(database_module, "_LOCK_WAIT", 0.05)
    async with start(fake):
        couplet = (await fake.say("/rhyme amor")).message
        with closing(sqlite3.connect(database)) as rival:
            await asyncio.sleep(0.05)
            rival.execute("BEGIN IMMEDIATE")
            assert "nothing was saved" in (await fake.press(couplet, "👍")).text
            assert "nothing was saved" in (await fake.say("/rhyme luna")).text
            assert couplet.verse[0] in (await fake.say("/history")).text
        assert "👍" in couplet.buttons
        await fake.press(couplet, "👍")
    assert sql("SELECT own FROM results") == [(1,)]


async def test_a_full_disk_gets_a_truthful_reply(chat, sql):
    async def allow_pages(count):
        async with chat.bot.services.database.writer() as session:
            await session.rows(f"PRAGMA max_page_count = {count}")

    await allow_pages(1)
    shown = 0
    while "nothing was saved" not in (await chat.say("/rhyme amor")).text:
        shown += 1
    assert sql("SELECT count(*) FROM results") == sql("SELECT count(*) FROM requests") == [(shown,)]
    await allow_pages(10**6)
    assert "🔁" in (await chat.say("/rhyme amor")).message.buttons


async def test_an_internal_error_is_answered(fake, start, sql):
    async with start(fake):
        couplet = (await fake.say("/rhyme amor")).message
        sql("UPDATE results SET lines = 'damaged'")
        assert "went wrong" in (await fake.say("/history")).text
        assert "went wrong" in (await fake.press(couplet, "👍")).text


@pytest.mark.parametrize("text", ["'); DROP TABLE results; --", "%_\\", "{0} {input}"])
async def test_sql_and_format_strings_stay_text(chat, text):
    await chat.say("/rhyme amor")
    assert "None of your verses" in (await chat.say(f"/history {text}")).text
    assert text in (await chat.say(f"/scan luna {text}")).text


async def test_a_request_saved_but_not_sent_is_answered_from_the_store_when_redelivered(
    fake_telegram, start, sql
):
    fake_telegram.fail("sendMessage", 400)
    async with start(fake_telegram):
        asked = await fake_telegram.outcome(await fake_telegram.send("/rhyme amor"), silence_allowed=True)
    async with start(fake_telegram):
        await fake_telegram.redeliver(asked)
    ((lines,),) = sql("SELECT lines FROM results")
    assert [message.verse for message in asked.messages] == [json.loads(lines)]
