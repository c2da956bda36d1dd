"""The command line: whole processes, and warm jobs through `batch`."""

import asyncio
import json
import os
import statistics
import sys
from asyncio.subprocess import DEVNULL, PIPE

import numpy as np

from benchmarks.inputs import WRITTEN, Inputs
from benchmarks.measure import TIMES, header, row, spread, timed
from tests.loopback.running import environment


async def _start(run, *arguments, stdout=PIPE):
    command = (sys.executable, "-m", "adapters.cli", *arguments)
    streams = {"stdin": PIPE, "stdout": stdout, "stderr": DEVNULL, "limit": 1 << 28}
    return await asyncio.create_subprocess_exec(
        *command, env=environment(run.database, config=""), cwd=run.database.parent, **streams
    )


async def whole_processes(run):
    """each subcommand from start to exit"""
    es, en = Inputs("es"), Inputs("en")
    cases = {
        "--help": (["--help"], ""),
        "rhyme amor": (["rhyme", "amor"], ""),
        "rhyme amor, with a config file": (["--config", os.devnull, "rhyme", "amor"], ""),
        "rhyme love": (["rhyme", "love"], ""),
        "next": (["next", es.line()], ""),
        "rhymes": (["rhymes", "luna", "noche"], ""),
        "scan, 14 lines": (["scan"], "\n".join(es.poem(14))),
        "scan, 10,000 lines": (["scan"], "\n".join(es.poem(10_000))),
        "rewrite, es": (["rewrite", "--json", *es.lines()], ""),
        "rewrite, en": (["rewrite", "--json", *en.lines()], ""),
        "chat, a couplet and a vote": (["chat"], "/rhyme amor\n/up\n"),
        "stats": (["stats"], ""),
        "export": (["export", "export-{}"], ""),
        "backup": (["backup", "backup-{}"], ""),
    }
    header("rhymebot", *TIMES, "exit")
    for name, (arguments, given) in cases.items():
        seconds = []
        for attempt in range(run.size(1 if "rewrite" in name else 2, 7)):
            with timed(seconds):
                child = await _start(run, *(part.format(attempt) for part in arguments), stdout=DEVNULL)
                await child.communicate(given.encode())
        row(name, *spread(seconds), child.returncode)


def _jobs(inputs):
    """Each with how many fewer times it is run than the usual."""
    return {
        "couplet, new topic": (2, lambda: {"op": "rhyme", "topic": inputs.topic()}),
        "couplet, same topic": (5, lambda: {"op": "rhyme", "topic": WRITTEN[inputs.lang]["topics"][0]}),
        "couplet, 200-character topic": (5, lambda: {"op": "rhyme", "topic": inputs.long_line()}),
        "couplet, paper": (5, lambda: {"op": "rhyme", "topic": inputs.topic(), "engine": "paper"}),
        "next": (2, lambda: {"op": "next", "line": inputs.line()}),
        "next, 200 characters": (10, lambda: {"op": "next", "line": inputs.long_line()}),
        "rewrite": (2, lambda: {"op": "rewrite", "lines": inputs.lines()}),
        "rewrite, 200 characters": (
            15,
            lambda: {"op": "rewrite", "lines": [inputs.long_line(), inputs.long_line()]},
        ),
        "rewrite, 16 lines": (30, lambda: {"op": "rewrite", "lines": inputs.lines(16)}),
        "rewrite, paper": (10, lambda: {"op": "rewrite", "lines": inputs.lines(), "engine": "paper"}),
        "rhymes, first words": (1, lambda: {"op": "rhymes", "word": inputs.word()}),
        "rhymes, later words": (1, lambda: {"op": "rhymes", "word": inputs.word()}),
        "rhymes, about": (1, lambda: {"op": "rhymes", "word": inputs.word(), "about": inputs.word()}),
        "scan, 14 lines": (1, lambda: {"op": "scan", "lines": inputs.poem(14)}),
        "scan, 14 lines of 70 words": (5, lambda: {"op": "scan", "lines": inputs.poem(14, 70)}),
        "scan, 1,000 lines": (15, lambda: {"op": "scan", "lines": inputs.poem(1000)}),
        "scan, 10,000 lines": (30, lambda: {"op": "scan", "lines": inputs.poem(10_000)}),
    }


async def warm_jobs(run):
    """each job through a warm `batch`, by its own `ms`, beside the paper's search in gensim"""
    child = await _start(run, "batch")

    async def ask(request):
        child.stdin.write(json.dumps(request).encode() + b"\n")
        return json.loads(await child.stdout.readline())

    header("job", "lang", *TIMES, "refused", "lines/s")
    for lang in WRITTEN:
        for name, (rarity, request) in _jobs(Inputs(lang)).items():
            asked = [
                request() | {"lang": lang, "seed": seed} for seed in range(run.size(30, 300) // rarity + 1)
            ]
            replies = [await ask(one) for one in asked][1:]  # the first loads what the job needs
            seconds = [reply["ms"] / 1000 for reply in replies if "ms" in reply]
            speed = (
                f"{len(asked[0]['lines']) / statistics.median(seconds):,.0f}"
                if "scan" in name and seconds
                else ""
            )
            row(name, lang, *spread(seconds), sum(not reply["ok"] for reply in replies), speed)
    await child.communicate(b"")
    row(
        "reference: 12 top-4,000 look-ups in 346,616 x 100 vectors",
        "",
        *spread(_reference(run.size(5, 30))),
        "",
        "",
    )


def _reference(times):
    """The values of the vectors do not change the time, so they are random."""
    from gensim.models import KeyedVectors

    chance, vectors, seconds = np.random.default_rng(0), KeyedVectors(100), []
    words = [f"w{number}" for number in range(346_616)]
    vectors.add_vectors(words, chance.standard_normal((len(words), 100), np.float32))
    vectors.fill_norms()
    for _ in range(times):
        with timed(seconds):
            for left, original, topic in chance.integers(len(words), size=(12, 3)):
                vectors.most_similar([words[left], words[topic]], [words[original]], topn=4000)
    return seconds
