"""The store at scale. Every row is simulated, in a scratch file."""

import asyncio
import gc
import itertools
import random
import sqlite3
from contextlib import closing

from benchmarks.measure import TIMES, header, row, spread, timed
from bot.core import Bot
from bot.messages import Origin, Request
from bot.ratings.intervals import merit
from bot.settings import Settings
from bot.store.database import now
from bot.store.files import prepare
from bot.store.votes import RANK

_COUNT = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
# Chat 0 has a fifth of the results and person 0 a fiftieth: the timings are theirs.
_CHAT = "iif(i % 5, 1 + i % 1999, 0)"
_PERSON = "iif(i % 50, 1 + i * 7919 % (:results / 20 + 1), 0)"
_FILL = f"""
    {_COUNT.format(24)} INSERT INTO editions SELECT i, iif(i % 4, 'rhyme', 'rewrite'), iif(i % 3, 'es', 'en'),
        'engine' || i, '0', 'simulated' FROM n;
    {_COUNT.format(":results")} INSERT INTO requests (id, event, created, platform, chat, person, supplier,
        input, edition, seed, details, folded)
        SELECT i, randomblob(16), :now - (:results - i) * 360 * 86400 / :results, 'sim', 'sim:' || {_CHAT},
        'sim:' || {_PERSON}, 'person', 'topic ' || i, 1 + i % 24, i,
        '{{"language":"en","options":{{}}}}',
        'topic ' || i || ' a first line of the usual length and a second one that is as long' FROM n;
    INSERT INTO results (id, request, place, lines, marks, rhyme, score, parts, source, community, audience,
        day, shown)
        SELECT id, id, 0, json_array('A first line of the usual length ' || id,
        'and a second one that is as long'),
        '[[],[]]', 'perfect', 0, '{{"fluency":-3.125,"topical":0.512,"related":0.256,"arcs":1.024}}',
        'a template of two lines, with its slots', chat, substr(chat, 5), created / 86400, 1 FROM requests;
    INSERT INTO audiences SELECT DISTINCT community, audience FROM results;
    {_COUNT.format(3)} INSERT INTO votes SELECT id,
        iif(i = 1 AND id % 2 = 0, person, 'sim:v' || ((id * 31 + i) % (:results / 20))),
        iif(random() % 10 BETWEEN -6 AND 6, 1, -1), i = 1 AND id % 2 = 0, edition, created
        FROM requests CROSS JOIN n;
    UPDATE results SET {RANK};
    {_COUNT.format(":results / 30")} INSERT INTO items
        SELECT i, 'es', 'better', i, i, i + 1, 1 + i % 12, 13 + i % 12, 0, 0 FROM n;
    {_COUNT.format(3)} INSERT INTO answers SELECT NULL, id, 'sim:' || ((id * 3 + i) % 5003), id, random() & 1,
        :now, iif(random() & 1, 'a', 'b'), :now FROM items CROSS JOIN n
"""


def fill(path, results):
    prepare(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.create_function("merit", 2, merit)
        connection.execute("PRAGMA cache_size = -500000")
        for statement in _FILL.split(";"):
            connection.execute(statement, {"results": results, "now": now()})


async def timings(run):
    """the bot's answers with three votes a result and a blind answer for every ten, at two sizes"""
    header("results", "request", *TIMES)
    for results in run.size((5_000, 50_000), (100_000, 1_000_000)):
        path = run.database.with_name(f"{results}.sqlite3")
        fill(path, results)
        settings = Settings(database=path)
        async with Bot.open(settings) as bot:
            async for name, seconds in _measure(bot, results, run.size(20, 100)):
                row(f"{results:,}", name, *spread(seconds))
        row(f"{results:,}", f"file: {path.stat().st_size / 1e6:.0f} MB", *spread([]))


async def _measure(bot, results, times):
    events, chance = itertools.count(), random.Random(0)

    async def ask(seconds, user="0", **request):
        with timed(seconds):
            reply = await bot.answer(
                Request(Origin("sim", str(next(events)), user, "0", secluded=True), **request)
            )
        assert not reply.refused, reply

    async def vote(seconds):
        await ask(seconds, f"new{next(events)}", payload=f"vote|{5 * chance.randrange(1, results // 5)}|up")

    for name, request in {
        "/history": {"command": "history"},
        "/history, page 100": {"payload": "history|99|all|"},
        "/history, liked": {"command": "history", "options": {"show": "liked"}},
        "/history, a search that finds nothing": {"command": "history", "text": "zebra"},
        "/top, week": {"command": "top"},
        "/top, all time": {"command": "top", "text": "all"},
        "vote": None,
    }.items():
        seconds = []
        for _ in range(times):
            await (ask(seconds, **request) if request else vote(seconds))
        yield name, seconds

    await ask([], command="stats")  # loads the libraries, as `rhymebot run` does at start
    gc.freeze()
    stats, votes = [], []
    for _ in range(3):
        running = asyncio.create_task(ask(stats, command="stats"))
        while not running.done():
            await vote(votes)
            await asyncio.sleep(0.05)
        await running
    yield "/stats, with its chart", stats
    yield "vote during /stats", votes
    await ask(forget := [], "1", payload="forget|erase")
    yield "/forget", forget
    async with bot.services.database.writer():
        with timed(rebuild := []):
            await bot.services.database.rebuild()
    yield "rebuilding the file after erasures", rebuild
