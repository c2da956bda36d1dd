"""`rhymebot run` in its own process, against the fake Discord and Telegram servers in this one."""

import asyncio
import itertools
import random
import time
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager

from benchmarks.inputs import WRITTEN, Inputs
from benchmarks.measure import TIMES, header, row, spread
from tests.loopback.crashes import kill_repeatedly
from tests.loopback.discord import FakeDiscord
from tests.loopback.running import UNLIMITED, process
from tests.loopback.telegram import FakeTelegram


@asynccontextmanager
async def _connected(run, **variables):
    async with (
        FakeDiscord(validate=False) as discord,
        FakeTelegram(validate=False) as telegram,
        process(run.database, discord, telegram, log_level="warning", **variables) as child,
    ):
        yield (discord, telegram), child


def _mixed():
    """Four in five are couplets, and one in ten a rewrite."""
    chance, languages = random.Random(0), [Inputs(lang) for lang in WRITTEN]
    while True:
        inputs = chance.choice(languages)
        others = [f"/next {inputs.line()}", f"/rhymes {inputs.word()}", "/scan " + "\n".join(inputs.lines(4))]
        kinds = [f"/rhyme {inputs.topic()}", "/rewrite " + "\n".join(inputs.lines()), chance.choice(others)]
        yield chance.choices(kinds, [8, 1, 1])[0]


async def every_feature(run):
    """each command and button through both chat adapters, from the event to its answer"""
    header("platform", "request", *TIMES)
    languages = [Inputs(lang) for lang in WRITTEN]
    async with _connected(run, **UNLIMITED) as (fakes, _):
        for fake in fakes:
            fake.admins.add(1)
            seconds = {}
            for inputs in languages * run.size(1, 15):
                async for name, exchange in _tour(fake, inputs):
                    seconds.setdefault(name, []).append(exchange.answered_after)
            for name, taken in seconds.items():
                row(fake.name, name, *spread(taken))


async def _tour(fake, inputs):
    couplet = await fake.say("/rhyme amor")
    yield "vote", await fake.press(couplet.message, "👍", user=2)
    yield "🔁", await fake.press(couplet.message, "🔁")
    for name, typed in {
        "/rhyme": f"/rhyme {inputs.topic()}",
        "/next": f"/next {inputs.line()}",
        "/rewrite": "/rewrite " + "\n".join(inputs.lines()),
        "/rewrite, 16 lines": "/rewrite " + "\n".join(inputs.lines(16)),
        "/rhymes": f"/rhymes {inputs.word()}",
        "/scan, 4 lines": "/scan " + "\n".join(inputs.poem(4)),
        "/scan, 60 lines": "/scan " + "\n".join(inputs.poem(60)),
        **{
            name: name
            for name in ("/rate", "/top", "/stats", "/history", "/settings", "/pool", "/export", "/help")
        },
    }.items():
        yield name, await fake.say(typed)
    if fake.name == "discord":
        yield (
            "autocomplete",
            await fake.outcome(await fake.slash("rhyme", {"topic": inputs.topic()[:2]}, kind=4)),
        )
    else:
        yield "inline, with its 300 ms pause", await fake.outcome(await fake.inline(inputs.topic()))


async def mixed_load(run):
    """80% couplets from 500 people at 15 a second, then ten times both, under the default limits"""
    header("people", "sent/s", "sent", "served/s", "busy", "unanswered", "acknowledged after 1 s",
           "worst ms", "answer: median ms", "95th ms")  # fmt: skip
    chance, typed = random.Random(0), _mixed()
    async with _connected(run) as (fakes, _):
        for people, rate, duration in ((500, 15, run.size(12, 120)), (5000, 150, run.size(6, 30))):
            sent, due = [], (started := time.perf_counter())
            for person in itertools.islice(itertools.cycle(range(1, people + 1)), rate * duration):
                due += chance.expovariate(rate)
                await asyncio.sleep(due - time.perf_counter())
                sent.append(await fakes[person % 2].send(next(typed), person, person))
            waits = [asyncio.create_task(exchange.answered.wait()) for exchange in sent]
            await asyncio.wait(waits, timeout=30)
            answered = [exchange for exchange in sent if exchange.answered_after]
            served = [exchange for exchange in answered if "I'm busy" not in exchange.text]
            span = max(exchange.started + exchange.answered_after for exchange in served) - started
            acknowledged = [exchange.acknowledged_after for exchange in answered]
            row(
                people,
                f"{len(sent) / (due - started):.1f}",
                len(sent),
                f"{len(served) / span:.1f}",
                len(answered) - len(served),
                len(sent) - len(answered),
                sum(seconds > 1 for seconds in acknowledged),
                spread(acknowledged)[-1],
                *spread([exchange.answered_after for exchange in served])[1:3],
            )


async def memory(run):
    """resident memory with both languages and all models, over the same mix of requests"""
    step, typed, people = (run.requests or run.size(400, 50_000)) // 10, _mixed(), itertools.count(1)

    async def send_some(fake, count):
        for person in itertools.islice(people, count):
            await (await fake.send(next(typed), person, person)).answered.wait()

    header("requests", "MB")
    async with _connected(run, **UNLIMITED) as (fakes, child):
        for done in range(11):
            probe = await asyncio.create_subprocess_exec(
                "ps", "-o", "rss=", "-p", str(child.pid), stdout=PIPE
            )
            row(done * (step // 4 * 4), int((await probe.communicate())[0]) // 1024)
            if done < 10:
                await asyncio.gather(*(send_some(fake, step // 4) for fake in fakes * 2))


async def kills(run):
    """SIGKILL under traffic; the database must pass its integrity check"""
    count = run.size(2, 50)
    results, votes, lost = await kill_repeatedly(run.database, count)
    header("kills", "results acknowledged", "votes acknowledged", "lost")
    row(count, results, votes, len(lost))
