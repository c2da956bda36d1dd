"""Kills `rhymebot run` under traffic, and checks that all that it acknowledged is in the database."""

import asyncio
import itertools
import json
import random
import sqlite3
from contextlib import closing, suppress

from tests.loopback.discord import FakeDiscord
from tests.loopback.running import UNLIMITED, process
from tests.loopback.telegram import FakeTelegram

_PEOPLE_AT_ONCE = 3


async def kill_repeatedly(database, kills):
    """Returns how many results and votes were acknowledged, and those of them that were lost."""
    chance, voters, votes = random.Random(0), itertools.count(100), []
    variables = {"preload": "false", "log_level": "error", **UNLIMITED}

    async def traffic(fake, active):
        while True:
            asked = await fake.send("/rhyme amor", next(voters), next(voters))
            await asked.answered.wait()
            for _ in range(2 if asked.message.buttons else 0):
                payload = asked.message.payload("👍")
                votes.append((fake, payload, await fake.click(asked.message, payload, next(voters))))
                await votes[-1][2].answered.wait()
                active.set()

    async with FakeDiscord(validate=False) as discord, FakeTelegram(validate=False) as telegram:
        for _ in range(kills):
            async with process(database, discord, telegram, **variables) as child:
                active = asyncio.Event()
                people = [
                    asyncio.create_task(traffic(f, active)) for f in (discord, telegram) * _PEOPLE_AT_ONCE
                ]
                await asyncio.wait_for(active.wait(), 120)
                await asyncio.sleep(chance.uniform(0.05, 0.5))
                child.kill()
                for person in people:
                    person.cancel()
                    with suppress(asyncio.CancelledError, ConnectionError):
                        await person

    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not connection.execute("PRAGMA foreign_key_check").fetchall()
        kept = {
            (number, *json.loads(lines))
            for number, lines in connection.execute("SELECT id, lines FROM results")
        }
        kept |= set(connection.execute("SELECT result, person FROM votes"))
    results = {
        (_number(m.payload("👍")), *m.verse) for m in discord.messages + telegram.messages if m.buttons
    }
    cast = {
        (_number(payload), f"{fake.name}:{press.user}")
        for fake, payload, press in votes
        if "Liked" in press.notice or (fake is discord and any(message.buttons for message in press.messages))
    }
    return len(results), len(cast), (results | cast) - kept


def _number(payload):
    return int(payload.split("|")[1])
